package dev.rollscope.plugins.replay.result;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.rule.Lead;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.replay.script.ReplayRollbackSchedule;
import dev.rollscope.plugins.replay.script.ReplayRunSetup;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the fault that a replay found into words: the names of its two runs, and the proven cause. */
record ReplayCauseDescriber(ReplaySearchOutcome.Fault fault, ReplaySearchOutcome outcome, MatchAnalysis logs) {
    private static final int VALUE_WIDTH = 60;

    private ReplayRunSetup suspect() {
        return fault.pair().suspect().setup();
    }

    private ReplayRunSetup reference() {
        return fault.pair().reference().setup();
    }

    /** A run bears a logged peer's bare name in a desync only if it gives that peer's hashes. */
    String suspectName() {
        return nameOf(fault.suspectPeer(), suspect(), " with rollbacks", " joining", " (first run)");
    }

    String referenceName() {
        return nameOf(fault.referencePeer(), reference(), " without rollbacks", " from the start", " (second run)");
    }

    private String nameOf(
            @Nullable String logged, ReplayRunSetup setup, String ofRollbacks, String ofJoin, String otherwise) {
        String peer = setup.player().peer();
        return logged != null
                ? logged
                : switch (fault.dependsOn()) {
                    case ROLLBACKS -> peer + ofRollbacks;
                    case JOIN -> peer + ofJoin;
                    case PLAYER -> "run as " + peer;
                    default -> peer + otherwise;
                };
    }

    /**
     * The rules' proof that a restore read back something else than was saved. What differs after it is only an effect.
     */
    Optional<Cause> wrongRestore(MatchAnalysis plain) {
        return wrongRestoreAmong(mechanisms(plain));
    }

    static Optional<Cause> wrongRestoreAmong(List<Cause> causes) {
        return causes.stream()
                .filter(cause ->
                        cause.isProven() && Set.of("bad-restore", "join-state").contains(cause.id()))
                .findFirst();
    }

    /** {@code plain} is the two runs' own analysis, whose likeliest cause may say how the part does its harm. */
    Lead lead(MatchAnalysis plain) {
        Divergence divergence = plain.divergence().orElseThrow();
        String gist = divergence.differences().isEmpty()
                ? "in something that the logged state lacks"
                : "in " + divergence.differences().getFirst().path();
        List<String> evidence = new ArrayList<>(List.of(reproduction(), experiment()));
        mechanisms(plain).stream()
                .limit(1)
                .flatMap(cause -> cause.evidence().stream().limit(1))
                .forEach(line -> evidence.add(line.text()));
        return new Lead(
                Lead.Strength.PROVEN,
                wrongRestore(plain).map(Cause::gist).orElse(gist),
                summary(),
                evidence.stream()
                        .filter(text -> !text.isEmpty())
                        .map(Evidence::of)
                        .toList(),
                (divergence.probe() == null || wrongRestore(plain).isPresent()
                                ? ""
                                : "Start at " + divergence.probe() + ". ")
                        + advice());
    }

    /**
     * The rules' causes that the experiments do not contradict. The rules know nothing of those, and only read the
     * logs.
     */
    List<Cause> mechanisms(MatchAnalysis plain) {
        Set<String> possible = new HashSet<>(Set.of("order", "local-in-hash", "unlogged-state"));
        possible.addAll(
                switch (fault.dependsOn()) {
                    case INPUTS -> Set.of("input-mismatch", "frame-offset");
                    case ROLLBACKS -> Set.of("bad-restore", "missed-rollback");
                    case JOIN -> Set.of("join-state");
                    case BUILD -> Set.of("float-drift", "rng-drift", "entity-mismatch");
                    case SETTINGS, PLAYER, CHANCE -> Set.of("rng-drift", "entity-mismatch");
                });
        return plain.causes().stream()
                .filter(cause -> possible.contains(cause.id()))
                .toList();
    }

    private String summary() {
        return switch (fault.dependsOn()) {
            case BUILD -> "Two builds of the game give different results from the same inputs and settings.";
            case SETTINGS ->
                "The simulation's result depends on "
                        + (fault.setting() == null ? "the settings" : "the setting " + fault.setting())
                        + ", which the peers do not share.";
            case PLAYER -> "The simulation's result depends on which peer runs it and which players are local.";
            case INPUTS -> "The peers simulated different real inputs. With the same inputs they agree.";
            case ROLLBACKS -> "A rollback does not bring the game back to what it would have been without one.";
            case JOIN ->
                "A peer that starts from a joiner's snapshot gets another result than one that played from the start.";
            case CHANCE -> "The same build, given the same script twice, gives two results.";
        };
    }

    private String advice() {
        return switch (fault.dependsOn()) {
            case BUILD ->
                "Compare the builds' compiler flags (above all fused multiply-add and fast maths), maths libraries and source versions.";
            case SETTINGS ->
                "Keep the setting out of the simulation, or make all peers agree on it. Sound and effects need a random generator of their own.";
            case PLAYER ->
                "Look for simulation code that asks who is local, or that reads the camera or the UI. Memory that is read before it is set can do this too.";
            case INPUTS -> "Look at the code that packs, sends and decodes inputs.";
            case ROLLBACKS ->
                "Look for state that saving and loading leave out or copy shallowly, such as a cache, and for a misprediction that is never rolled back.";
            case JOIN ->
                "Look for state that the joiner's snapshot leaves out, and for caches that are not rebuilt after loading it.";
            case CHANCE -> "Look for uninitialised memory, ordering by address, threads and reads of the clock.";
        };
    }

    private String reproduction() {
        if (logs.divergence().isEmpty()) {
            return "";
        }
        if (fault.suspectPeer() != null && fault.referencePeer() != null) {
            return "The two runs give the hashes that " + fault.suspectPeer() + " and " + fault.referencePeer()
                    + " logged.";
        }
        return outcome.mismatches().isEmpty()
                ? ""
                : "No run gave the hashes that "
                        + MessagePhrases.list(List.copyOf(outcome.mismatches().keySet()))
                        + " logged. So this fault is certain, but that it is the one which struck in the match is not.";
    }

    private String against(String ofSuspect, String ofReference) {
        return ofSuspect + " for " + suspectName() + ", and " + ofReference + " for " + referenceName();
    }

    private String experiment() {
        return switch (fault.dependsOn()) {
            case BUILD ->
                "The runs differ only in the command: "
                        + against(
                                String.join(" ", suspect().command()),
                                String.join(" ", reference().command())) + ".";
            case SETTINGS ->
                fault.setting() == null
                        ? "The runs differ only in the order of their settings."
                        : "The runs differ only in " + fault.setting() + ": "
                                + against(
                                        brief(suspect().settings().get(fault.setting())),
                                        brief(reference().settings().get(fault.setting())))
                                + ".";
            case PLAYER ->
                "The runs differ only in who they play as: " + playing(suspect()) + " against " + playing(reference())
                        + ".";
            case INPUTS -> "The runs differ only in their inputs" + lastInputDifference() + ".";
            case ROLLBACKS ->
                suspect().rollbacks().equals(ReplayRollbackSchedule.EVERY_FRAME)
                        ? "The runs differ only in that one mispredicts every frame and rolls it back."
                        : "The runs differ only in that one makes the logged predictions and rollbacks.";
            case JOIN ->
                "The runs differ only in that one imports the snapshot of frame "
                        + requireNonNull(suspect().join()).frame() + ".";
            case CHANCE -> "The two runs had the same command, settings, player and inputs.";
        };
    }

    private static String playing(ReplayRunSetup setup) {
        return setup.player().peer() + " with the players "
                + brief(setup.player().players());
    }

    private String lastInputDifference() {
        for (long frame = fault.pair().frame();
                frame >= suspect().inputs().frames().first();
                frame--) {
            for (String player : suspect().inputs().players()) {
                Value own = suspect().inputs().at(frame, player);
                Value other = reference().inputs().at(frame, player);
                if (!Objects.equals(own, other)) {
                    return ", such as that of player " + player + " on frame " + frame + ": "
                            + against(brief(own), brief(other));
                }
            }
        }
        return "";
    }

    private static String brief(@Nullable Value value) {
        return value == null ? "nothing" : JsonPrinter.brief(value, VALUE_WIDTH);
    }
}

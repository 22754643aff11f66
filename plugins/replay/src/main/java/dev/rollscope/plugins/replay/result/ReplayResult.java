package dev.rollscope.plugins.replay.result;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.replay.game.FinishedGameRun;
import dev.rollscope.plugins.replay.script.PeerToReproduce;
import dev.rollscope.plugins.replay.script.ReplayRunPart;
import dev.rollscope.plugins.replay.search.ReplayExperiment;
import dev.rollscope.plugins.replay.search.ReplaySearchOutcome;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A replay's answer.
 *
 * @param analysis of the two runs that show the fault, or of the logs if no runs differed
 * @param runs the runs to keep and show, as an analysed match: those two, or else one plain run
 */
public record ReplayResult(ReplaySearchOutcome outcome, MatchAnalysis analysis, MatchAnalysis runs) {

    /** {@code analyse} compares recordings as one match, and runs the rules. */
    public static ReplayResult of(
            ReplaySearchOutcome outcome, MatchAnalysis logs, Function<List<Recording>, MatchAnalysis> analyse) {
        ReplaySearchOutcome.Fault fault = outcome.fault().orElse(null);
        if (fault == null) {
            FinishedGameRun run = outcome.plainRun();
            MatchAnalysis plain = analyse.apply(
                    List.of(run.as(run.setup().player().peer(), run.setup().settings(), run)));
            return new ReplayResult(
                    outcome,
                    amended(logs, verdictWithoutFault(outcome, logs, plain), logs.causes(), outcome, logs),
                    plain);
        }
        ReplayCauseDescriber words = new ReplayCauseDescriber(fault, outcome, logs);
        FinishedGameRun suspect = fault.pair().suspect();
        Recording reference = fault.pair()
                .reference()
                .as(words.referenceName(), fault.pair().reference().setup().settings(), suspect);
        MatchAnalysis plain = analyse.apply(inLoggedOrder(
                logs,
                reference,
                suspect.as(
                        words.suspectName(),
                        suspect.setup().settings(),
                        fault.pair().reference())));
        if (plain.divergence().isEmpty()) {
            return new ReplayResult(outcome, amended(plain, plain.verdict(), List.of(), outcome, logs), plain);
        }
        StructValue meta = suspect.setup().settings().toBuilder()
                .put(PeerToReproduce.RESULT_KEY, ReplayCauseRule.stored(fault.dependsOn(), words.lead(plain)))
                .build();
        MatchAnalysis proven = analyse.apply(inLoggedOrder(
                logs,
                reference,
                suspect.as(words.suspectName(), meta, fault.pair().reference())));
        Verdict verdict = proven.verdict();
        // A joiner has no earlier frame to agree on, and the site of a wrong restore's first effect is innocent.
        if (verdict instanceof Verdict.Desync(Divergence first, String headline, String _)
                && !proven.causes().isEmpty()
                && (words.wrongRestore(plain).isPresent()
                        || (fault.dependsOn() == ReplayRunPart.JOIN
                                && first.lastAgreed().isEmpty()))) {
            verdict = new Verdict.Desync(
                    first, headline, proven.causes().getFirst().headline() + ".");
        }
        List<Cause> causes = Stream.concat(proven.causes().stream(), words.mechanisms(plain).stream())
                .toList();
        return new ReplayResult(
                outcome, amended(proven, withOdd(verdict, outcome.odd()), causes, outcome, logs), proven);
    }

    /** So that a peer keeps its column and its colour. */
    private static List<Recording> inLoggedOrder(MatchAnalysis logs, Recording reference, Recording suspect) {
        List<String> names = logs.match().peerNames();
        int position = names.indexOf(suspect.header().peer());
        return position >= 0 && position < names.indexOf(reference.header().peer())
                ? List.of(suspect, reference)
                : List.of(reference, suspect);
    }

    private static Verdict verdictWithoutFault(ReplaySearchOutcome outcome, MatchAnalysis logs, MatchAnalysis plain) {
        String experiments = "All " + MessagePhrases.count(outcome.runs(), "run") + " of the game gave the same result";
        String unreproduced =
                MessagePhrases.list(List.copyOf(outcome.mismatches().keySet()));
        if (logs.verdict() instanceof Verdict.Desync desync) {
            String detail = experiments
                    + (unreproduced.isEmpty()
                            ? ", so replaying does not show this desync."
                            : ", and none gave the hashes of " + unreproduced + ".");
            return withOdd(new Verdict.Desync(desync.divergence(), desync.headline(), detail), outcome.odd());
        }
        if (!unreproduced.isEmpty()) {
            String reason = "No run of the game gave the hashes of " + unreproduced;
            return new Verdict.Inconclusive(List.of(reason + "."), "Inconclusive. " + reason, experiments + ".");
        }
        if (logs.match().peers().size() > 1 && logs.verdict() instanceof Verdict.Inconclusive unsure) {
            return new Verdict.Inconclusive(
                    unsure.reasons(), unsure.headline(), unsure.detail() + " " + experiments + ".");
        }
        if (plain.match().peers().getFirst().hashHistory().isConstant()) {
            String reason = "The hash of the game's driver never changes";
            return new Verdict.Inconclusive(
                    List.of(reason + "."), "Inconclusive. " + reason, "It may be a stub, so equal runs prove nothing.");
        }
        if (!outcome.undeclaredLocal().isEmpty()) {
            String reason = MessagePhrases.list(MessagePhrases.first(3, outcome.undeclaredLocal(), path -> path))
                    + " differs between peers from the start, while the hashes agree";
            return new Verdict.Inconclusive(
                    List.of(reason + "."),
                    "Inconclusive. " + reason,
                    "If it is meant to differ, list it under `local` in the header, or ignore it.");
        }
        List<String> leftOut =
                leftOut(outcome).stream().map(SkippedDiagnosisRule::title).toList();
        return new Verdict.InSync(
                "Deterministic over "
                        + MessagePhrases.frames(
                                outcome.plainRun().setup().inputs().frames()),
                experiments
                        + (outcome.reproduced().isEmpty() ? "." : ", and the logged hashes.")
                        + (leftOut.isEmpty()
                                ? ""
                                : " Left out: " + MessagePhrases.count(leftOut.size(), "experiment")
                                        + " that the game's driver cannot do."));
    }

    private static Verdict withOdd(Verdict verdict, List<String> odd) {
        if (!(verdict instanceof Verdict.Desync desync) || odd.isEmpty()) {
            return verdict;
        }
        Divergence first = desync.divergence();
        List<String> blamed = first.sides().stream().filter(odd::contains).toList();
        List<String> others =
                first.sides().stream().filter(side -> !odd.contains(side)).toList();
        return new Verdict.Desync(
                first.withOdd(odd),
                blamed.size() != 1 || others.isEmpty()
                        ? desync.headline()
                        : "Desync at frame " + first.frame() + ": " + blamed.getFirst() + " differs from "
                                + MessagePhrases.list(others),
                desync.detail());
    }

    /** Findings about two runs, such as that only one rolls back, describe the experiment and not the game. */
    private static MatchAnalysis amended(
            MatchAnalysis base, Verdict verdict, List<Cause> causes, ReplaySearchOutcome outcome, MatchAnalysis logs) {
        Stream<Finding> findings = Stream.concat(
                Stream.concat(
                        outcome.peers().stream().flatMap(peer -> notReproduced(peer, outcome).stream()),
                        varying(outcome).stream()),
                base.findings().stream()
                        .filter(finding ->
                                outcome.fault().isEmpty() || finding.id().equals("hash-misses")));
        Stream<SkippedDiagnosisRule> unchecked = base.notChecked().stream().filter(SkippedDiagnosisRule::failed);
        return new MatchAnalysis(
                base.comparison(),
                verdict,
                causes,
                findings.toList(),
                Stream.concat(leftOut(outcome).stream(), unchecked).toList(),
                logs.problems(),
                true);
    }

    private static Optional<Finding> notReproduced(PeerToReproduce peer, ReplaySearchOutcome outcome) {
        Long frame = outcome.mismatches().get(peer.name());
        if (frame == null) {
            return Optional.empty();
        }
        String detail = "No run gave its logged hash of frame " + frame + ".";
        if (outcome.fault().isEmpty()) {
            long filled = peer.setup().inputs().filledIn();
            detail += " These would explain it: another build than this one (name it with --command " + peer.name()
                    + "=COMMAND, or under Other builds in the window),"
                    + " another processor or system library, a setting or a mod that its header's meta lacks, an input that its log lacks"
                    + (filled == 0
                            ? ""
                            : " (" + MessagePhrases.count(filled, "input")
                                    + " had to be repeated from the frame before)")
                    + ", a match that began before frame "
                    + peer.setup().inputs().frames().first()
                    + ", a cheat, or a fault that strikes only rarely.";
        }
        return Optional.of(new Finding(
                "not-reproduced", peer.name() + " was not reproduced", detail, OptionalLong.of(frame), null));
    }

    private static Optional<Finding> varying(ReplaySearchOutcome outcome) {
        String title = MessagePhrases.list(MessagePhrases.first(3, outcome.varying(), path -> path))
                + " differs from run to run";
        String detail =
                "No hash followed, so it was left out. An address or a time can be listed under `local`; anything else may be uninitialised.";
        return outcome.varying().isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding("varies", title, detail, OptionalLong.empty(), null));
    }

    private static List<SkippedDiagnosisRule> leftOut(ReplaySearchOutcome outcome) {
        return outcome.experiments().stream()
                .filter(experiment -> experiment.status() == ReplayExperiment.Status.LEFT_OUT)
                .map(experiment -> new SkippedDiagnosisRule(
                        "experiment", experiment.title(), "It " + experiment.result() + ".", false))
                .toList();
    }

    /** The attribute that a restore got wrong, or else the first that differs. */
    public Optional<AttributePath> attribute() {
        Stream<AttributePath> restored = ReplayCauseDescriber.wrongRestoreAmong(analysis.causes()).stream()
                .flatMap(cause -> cause.evidence().stream())
                .flatMap(evidence -> Stream.ofNullable(evidence.path()));
        Stream<AttributePath> differing = analysis.divergence().stream()
                .flatMap(divergence -> divergence.differences().stream())
                .map(AttributeDifference::path);
        return Stream.concat(restored, differing).findFirst();
    }

    /** The call to start from. After a wrong restore there is none, since what differs then is only an effect. */
    public Optional<String> site() {
        return analysis.divergence()
                .filter(_ -> ReplayCauseDescriber.wrongRestoreAmong(analysis.causes())
                        .isEmpty())
                .map(Divergence::probe);
    }

    /** What the two differing runs differ in. */
    public Optional<ReplayRunPart> dependsOn() {
        return outcome.fault().filter(_ -> analysis.divergence().isPresent()).map(ReplaySearchOutcome.Fault::dependsOn);
    }
}

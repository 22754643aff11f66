package dev.rollscope.analysis;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Conventions;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.InputContrast;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.diff.Quirks;
import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Pass;
import dev.rollscope.model.value.AttributePath;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the comparison itself notices besides the verdict. */
final class Findings {
    private static final int NAMED_PATHS = 3;

    private final Comparison comparison;
    private final List<Finding> found = new ArrayList<>();

    private Findings(Comparison comparison) {
        this.comparison = comparison;
    }

    static List<Finding> of(Comparison comparison, Verdict verdict, List<Rerun> contradictions) {
        Findings findings = new Findings(comparison);
        if (verdict instanceof Verdict.Desync desync) {
            findings.onlyHashesDiffer(desync.divergence());
            findings.hashMissed(desync.divergence());
            if (desync.divergence().contradiction() == null) {
                findings.healed();
            }
        }
        if (!(verdict instanceof Verdict.Desync desync && desync.divergence().contradiction() != null)) {
            findings.contradictions(contradictions);
        }
        findings.inputsDiffer();
        findings.conventions();
        return findings.found;
    }

    private void add(String id, String title, String detail, long frame, @Nullable AttributePath path) {
        found.add(new Finding(id, title, detail, OptionalLong.of(frame), path));
    }

    private void onlyHashesDiffer(Divergence divergence) {
        Rerun contradiction = divergence.contradiction();
        long frame = divergence.frame();
        if (comparison.states(comparison.frames().slotOf(frame)) != Agreement.AGREES) {
            return;
        }
        Contrast contrast = comparison.contrast(
                contradiction != null ? contradiction.sides() : Side.settled(comparison.match(), frame));
        IntStream.range(1, contrast.sides().size())
                .filter(side -> contrast.hashes(0, side) == Agreement.DIFFERS)
                .boxed()
                .flatMap(side -> Stream.ofNullable(contrast.align(0, side)))
                .findFirst()
                .map(Quirks::of)
                .ifPresent(quirks -> {
                    quirk("local-differs", "Local fields differ", quirks.local(), frame);
                    quirk("key-order", "Keys come in another order", quirks.keyOrder(), frame);
                    quirk("integer-float", "An integer stands against a float", quirks.integerAgainstFloat(), frame);
                });
    }

    private void quirk(String id, String title, List<AttributePath> paths, long frame) {
        if (!paths.isEmpty()) {
            add(
                    id,
                    title,
                    "In " + name(paths) + ". That is no difference in itself, but the game's hash may see it.",
                    frame,
                    paths.getFirst());
        }
    }

    private void hashMissed(Divergence divergence) {
        int slot = comparison.frames().slotOf(divergence.frame());
        List<AttributePath> paths = divergence.differences().stream()
                .filter(difference -> difference.kind() != Mismatch.Kind.INPUT)
                .map(Difference::path)
                .toList();
        if (comparison.hashes(slot) == Agreement.AGREES && !paths.isEmpty()) {
            OptionalLong noticed = comparison.hashFrame();
            add(
                    "hash-misses",
                    "The game's hash misses " + name(paths),
                    noticed.isPresent()
                            ? "It went on agreeing until frame " + noticed.getAsLong() + ", after the states had split."
                            : "It agrees on every compared frame, although the states split.",
                    noticed.orElse(divergence.frame()),
                    paths.getFirst());
        }
    }

    private void healed() {
        Healing.first(comparison)
                .ifPresent(healing -> add(
                        "healed",
                        "The divergence healed at frame " + healing.frame(),
                        "It lasted over " + Words.frames(healing.lasted()) + "."
                                + (healing.relapsed() ? " The match diverged again later." : ""),
                        healing.frame(),
                        null));
    }

    private void contradictions(List<Rerun> contradictions) {
        for (Peer peer : comparison.match().peers()) {
            List<Rerun> own = contradictions.stream()
                    .filter(rerun -> rerun.peer().equals(peer))
                    .toList();
            if (!own.isEmpty()) {
                Rerun first = own.getFirst();
                List<AttributePath> paths = comparison.contrast(first.sides()).mismatches().stream()
                        .map(Mismatch::path)
                        .toList();
                add(
                        "rerun-differs",
                        peer.name() + " re-ran frame " + first.frame() + " with another result",
                        "Passes " + peer.ordinal(first.earlier()) + " and " + peer.ordinal(first.later())
                                + " had the same logged start and inputs, yet differ in "
                                + (paths.isEmpty() ? "their hash" : name(paths)) + ". Seen "
                                + Words.count(own.size(), "time") + ".",
                        first.frame(),
                        paths.isEmpty() ? null : paths.getFirst());
            }
        }
    }

    private void inputsDiffer() {
        Frames differing = comparison.frames().where(slot -> comparison.inputs(slot) == Agreement.DIFFERS);
        if (differing.size() == 0 || comparison.match().judgedByInputs()) {
            return;
        }
        long frame = differing.at(0);
        List<AttributePath> paths = new InputContrast(comparison.match(), frame)
                .differences().stream().map(Difference::path).toList();
        long split = comparison.firstDiffering().orElse(Pass.MAX_FRAME);
        int agreeing = comparison.framesThat(Agreement.AGREES).countIn(frame, split);
        add(
                "inputs-differ",
                "Real inputs differ at frame " + frame
                        + (differing.size() == 1 ? "" : " and " + Words.count(differing.size() - 1L, "later frame")),
                (agreeing == 0 ? "" : "The states went on agreeing for " + Words.count(agreeing, "frame") + ". ")
                        + "It is in " + name(paths) + ".",
                frame,
                null);
    }

    private void conventions() {
        for (Conventions.Unlogged unlogged : comparison.conventions().unloggedKeys()) {
            AttributePath path = AttributePath.ROOT.key(unlogged.key());
            found.add(new Finding(
                    "unlogged-key",
                    unlogged.peer() + " never logs " + path,
                    "The hashes agree without it, so it was not compared with " + unlogged.peer() + ".",
                    OptionalLong.empty(),
                    path));
        }
        if (comparison.conventions().anyRespelling()) {
            found.add(new Finding(
                    "float-spelling",
                    "Peers print floats differently",
                    "Decimals that name the same 32-bit float were taken as equal.",
                    OptionalLong.empty(),
                    null));
        }
    }

    private static String name(List<AttributePath> paths) {
        List<String> named = new ArrayList<>(paths.stream()
                .limit(NAMED_PATHS)
                .map(path -> path.steps().isEmpty() ? "the top level" : path.toString())
                .toList());
        if (paths.size() > NAMED_PATHS) {
            named.add(paths.size() - NAMED_PATHS + " more");
        }
        return Words.list(named);
    }
}

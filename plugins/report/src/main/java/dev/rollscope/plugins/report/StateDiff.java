package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Contrast;
import dev.rollscope.analysis.compare.Difference;
import dev.rollscope.analysis.compare.Probes;
import dev.rollscope.analysis.compare.Rerun;
import dev.rollscope.analysis.compare.Side;
import dev.rollscope.analysis.diff.Mismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Distance;
import dev.rollscope.analysis.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first frame that differs: hashes, fields and probes, with a column for each side. */
final class StateDiff {
    private static final int SHOWN_DIFFERENCES = 40;
    private static final int PROBES_AROUND = 6;

    private final Analysis analysis;
    private final Divergence divergence;
    private final Cast cast;
    private final List<Side> sides;
    private final Contrast contrast;

    StateDiff(Analysis analysis, Divergence divergence, Cast cast) {
        this.analysis = analysis;
        this.divergence = divergence;
        this.cast = cast;
        Rerun contradiction = divergence.contradiction();
        sides = contradiction != null
                ? contradiction.sides()
                : cast.peers().stream()
                        .filter(peer -> divergence.sides().contains(peer.name()))
                        .map(this::side)
                        .toList();
        contrast = analysis.comparison().contrast(sides);
    }

    /** A log of inputs alone has no pass. */
    private Side side(Peer peer) {
        OptionalInt pass = peer.settledPass(divergence.frame());
        return pass.isPresent() ? Side.of(peer, pass.getAsInt()) : new Side(peer.name(), peer, pass, null, null);
    }

    Tag section() {
        List<Difference> differences = divergence.differences();
        Stream<Tag> columns = sides.stream()
                .map(side -> cast.label(
                        "th", side.peer(), side.label() + (divergence.odd().contains(side.label()) ? " (odd)" : "")));
        Tag table = Parts.table(
                Stream.of(Parts.heading("Attribute"), columns, Parts.heading(""))
                        .flatMap(cells -> cells),
                Stream.of(
                                hash(),
                                differences.stream().limit(SHOWN_DIFFERENCES).map(this::difference),
                                laterStates(),
                                probes())
                        .flatMap(rows -> rows));
        return Parts.section(
                "What differs at frame " + divergence.frame(),
                differences.isEmpty() ? "" : Words.count(differences.size(), "attribute"),
                Stream.concat(
                        Stream.of(table),
                        Parts.rest(SHOWN_DIFFERENCES, differences, "rollscope diff --json lists them")));
    }

    private Stream<Tag> laterStates() {
        Divergence.LaterStates later = divergence.laterStates();
        if (later == null) {
            return Stream.empty();
        }
        Stream<Tag> rows = later.differences().stream()
                .limit(SHOWN_DIFFERENCES)
                .map(difference -> difference(
                        difference, _ -> difference.kind() == Mismatch.Kind.MISSING ? "absent" : "not logged"));
        return Stream.concat(Stream.of(part("Nearest states, at frame " + later.frame())), rows);
    }

    private Tag part(String title) {
        return Tag.of("tr", Tag.of("th.part", title).set("colspan", sides.size() + 2));
    }

    private Stream<Tag> hash() {
        boolean differs = contrast.judge().hashes() == Agreement.DIFFERS;
        List<Cells.Entry> hashes =
                sides.stream().map(side -> Cells.Entry.of(side.hash())).toList();
        return hashes.stream().anyMatch(Cells.Entry::isValue)
                ? Stream.of(row("hash", hashes, differs, differs ? "≠" : ""))
                : Stream.empty();
    }

    private Tag difference(Difference difference) {
        return difference(difference, side -> lacking(difference, side));
    }

    private Tag difference(Difference difference, IntFunction<String> lacking) {
        List<Cells.Entry> values = IntStream.range(0, sides.size())
                .mapToObj(side ->
                        Cells.Entry.of(difference.values().get(sides.get(side).label()), lacking.apply(side)))
                .toList();
        return row(
                difference.path().toString(),
                values,
                true,
                Distance.of(difference, analysis.match().rules().singlePrecision()));
    }

    private String lacking(Difference difference, int side) {
        if (difference.kind() == Mismatch.Kind.INPUT) {
            return "–";
        }
        return contrast.state(side) != null ? "absent" : contrast.isUnreadable(side) ? "damaged" : "not logged";
    }

    /** Those around the first that differs: a game may take thousands. */
    private Stream<Tag> probes() {
        Probes probes = Probes.of(sides);
        int first = probes.firstDiffering().map(probes.rows()::indexOf).orElse(-1);
        int from = Math.max(0, first - PROBES_AROUND);
        int to = Math.min(probes.rows().size(), Math.max(first, 0) + PROBES_AROUND);
        String title = "Probes inside the frame"
                + (to - from < probes.rows().size()
                        ? " (" + (from + 1) + " to " + to + " of "
                                + probes.rows().size() + ")"
                        : "");
        Stream<Tag> rows = IntStream.range(from, to).mapToObj(at -> {
            Probes.Row probe = probes.rows().get(at);
            List<Cells.Entry> hashes = new ArrayList<>();
            probe.hashes().forEach(hash -> hashes.add(Cells.Entry.of(hash)));
            return row(probe.name(), hashes, probe.differs(), at == first ? "first" : probe.differs() ? "≠" : "");
        });
        return to == 0 ? rows : Stream.concat(Stream.of(part(title)), rows);
    }

    private static Tag row(String label, List<Cells.Entry> entries, boolean differs, String note) {
        return Tag.of(differs ? "tr.differs" : "tr", Parts.prose("td.code", label))
                .add(Cells.of(entries, differs))
                .add(Tag.of("td.note", note));
    }
}

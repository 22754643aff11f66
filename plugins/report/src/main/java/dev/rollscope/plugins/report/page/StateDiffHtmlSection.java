package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.compare.ComparisonSide;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.FrameComparator;
import dev.rollscope.analysis.compare.ProbeComparison;
import dev.rollscope.analysis.compare.ResimulationPair;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.DifferenceSize;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.plugins.report.html.HtmlValueCells;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first frame that differs: hashes, fields and probes, with a column for each side. */
final class StateDiffHtmlSection {
    private static final int SHOWN_DIFFERENCES = 40;
    private static final int PROBES_AROUND = 6;

    private final MatchAnalysis analysis;
    private final Divergence divergence;
    private final ReportPeerColors peerColors;
    private final List<ComparisonSide> sides;
    private final FrameComparator comparator;

    StateDiffHtmlSection(MatchAnalysis analysis, Divergence divergence, ReportPeerColors peerColors) {
        this.analysis = analysis;
        this.divergence = divergence;
        this.peerColors = peerColors;
        ResimulationPair contradiction = divergence.contradiction();
        sides = contradiction != null
                ? contradiction.sides()
                : peerColors.peers().stream()
                        .filter(peer -> divergence.sides().contains(peer.name()))
                        .map(this::side)
                        .toList();
        comparator = analysis.comparison().contrast(sides);
    }

    /** A log of inputs alone has no pass. */
    private ComparisonSide side(Peer peer) {
        OptionalInt pass = peer.settledPass(divergence.frame());
        return pass.isPresent()
                ? ComparisonSide.of(peer, pass.getAsInt())
                : new ComparisonSide(peer.name(), peer, pass, null, null);
    }

    HtmlElement section() {
        List<AttributeDifference> differences = divergence.differences();
        Stream<HtmlElement> columns = sides.stream()
                .map(side -> peerColors.label(
                        "th", side.peer(), side.label() + (divergence.odd().contains(side.label()) ? " (odd)" : "")));
        HtmlElement table = HtmlBlocks.table(
                Stream.of(HtmlBlocks.heading("Attribute"), columns, HtmlBlocks.heading(""))
                        .flatMap(cells -> cells),
                Stream.of(
                                hash(),
                                differences.stream().limit(SHOWN_DIFFERENCES).map(this::difference),
                                laterStates(),
                                probes())
                        .flatMap(rows -> rows));
        return HtmlBlocks.section(
                "What differs at frame " + divergence.frame(),
                differences.isEmpty() ? "" : Wording.count(differences.size(), "attribute"),
                Stream.concat(
                        Stream.of(table),
                        HtmlBlocks.omittedNote(SHOWN_DIFFERENCES, differences, "rollscope diff --json lists them")));
    }

    private Stream<HtmlElement> laterStates() {
        Divergence.LaterStates later = divergence.laterStates();
        if (later == null) {
            return Stream.empty();
        }
        Stream<HtmlElement> rows = later.differences().stream()
                .limit(SHOWN_DIFFERENCES)
                .map(difference -> difference(
                        difference, _ -> difference.kind() == ValueMismatch.Kind.MISSING ? "absent" : "not logged"));
        return Stream.concat(Stream.of(part("Nearest states, at frame " + later.frame())), rows);
    }

    private HtmlElement part(String title) {
        return HtmlElement.of("tr", HtmlElement.of("th.part", title).set("colspan", sides.size() + 2));
    }

    private Stream<HtmlElement> hash() {
        boolean differs = comparator.compare().hashes() == FrameAgreement.DIFFERS;
        List<HtmlValueCells.Entry> hashes =
                sides.stream().map(side -> HtmlValueCells.Entry.of(side.hash())).toList();
        return hashes.stream().anyMatch(HtmlValueCells.Entry::isValue)
                ? Stream.of(row("hash", hashes, differs, differs ? "≠" : ""))
                : Stream.empty();
    }

    private HtmlElement difference(AttributeDifference difference) {
        return difference(difference, side -> lacking(difference, side));
    }

    private HtmlElement difference(AttributeDifference difference, IntFunction<String> lacking) {
        List<HtmlValueCells.Entry> values = IntStream.range(0, sides.size())
                .mapToObj(side -> HtmlValueCells.Entry.of(
                        difference.values().get(sides.get(side).label()), lacking.apply(side)))
                .toList();
        return row(
                difference.path().toString(),
                values,
                true,
                DifferenceSize.of(difference, analysis.match().rules().singlePrecision()));
    }

    private String lacking(AttributeDifference difference, int side) {
        if (difference.kind() == ValueMismatch.Kind.INPUT) {
            return "–";
        }
        return comparator.state(side) != null ? "absent" : comparator.isUnreadable(side) ? "damaged" : "not logged";
    }

    /** Those around the first that differs: a game may take thousands. */
    private Stream<HtmlElement> probes() {
        ProbeComparison probes = ProbeComparison.of(sides);
        int first = probes.firstDiffering().map(probes.rows()::indexOf).orElse(-1);
        int from = Math.max(0, first - PROBES_AROUND);
        int to = Math.min(probes.rows().size(), Math.max(first, 0) + PROBES_AROUND);
        String title = "Probes inside the frame"
                + (to - from < probes.rows().size()
                        ? " (" + (from + 1) + " to " + to + " of "
                                + probes.rows().size() + ")"
                        : "");
        Stream<HtmlElement> rows = IntStream.range(from, to).mapToObj(at -> {
            ProbeComparison.Row probe = probes.rows().get(at);
            List<HtmlValueCells.Entry> hashes = new ArrayList<>();
            probe.hashes().forEach(hash -> hashes.add(HtmlValueCells.Entry.of(hash)));
            return row(probe.name(), hashes, probe.differs(), at == first ? "first" : probe.differs() ? "≠" : "");
        });
        return to == 0 ? rows : Stream.concat(Stream.of(part(title)), rows);
    }

    private static HtmlElement row(String label, List<HtmlValueCells.Entry> entries, boolean differs, String note) {
        return HtmlElement.of(differs ? "tr.differs" : "tr", HtmlBlocks.boundedText("td.code", label))
                .add(HtmlValueCells.of(entries, differs))
                .add(HtmlElement.of("td.note", note));
    }
}

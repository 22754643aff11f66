package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.calls.CallDifference;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.calls.CallTraceRow;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.session.source.SourceExcerpt;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The aligned traces in which the first difference lies, and the source of its site. */
record CallTraceHtmlSection(CallTraceDiff traces, QuotedSource source, ReportPeerColors peerColors) {
    private static final int SHOWN_ROWS = 24;
    private static final int VALUE_WIDTH = 60;

    HtmlElement build() {
        List<Integer> shown = IntStream.range(0, traces.sides().size())
                .filter(side ->
                        peerColors.peers().contains(traces.sides().get(side).peer()))
                .boxed()
                .toList();
        Stream<HtmlElement> sides =
                shown.stream().map(traces.sides()::get).map(side -> peerColors.label("th", side.peer(), side.label()));
        List<CallTraceRow> folded = traces.folded(Set.of());
        boolean reachesDifference =
                folded.stream().limit(SHOWN_ROWS).anyMatch(row -> row.status() == CallTraceRow.Status.DIFFERS);
        List<CallTraceRow> rows =
                reachesDifference ? folded.stream().limit(SHOWN_ROWS).toList() : traces.excerpt();
        HtmlElement table = HtmlBlocks.table(
                Stream.concat(HtmlBlocks.heading("", "Site"), sides),
                rows.stream().map(row -> row(row, shown)));
        return HtmlBlocks.section(
                        "Traces of frame " + traces.frame(),
                        HtmlBlocks.cut(
                                traces.difference()
                                        .map(CallDifference::headline)
                                        .orElse(""),
                                300),
                        Stream.of(element("div.calls", table)))
                .add(HtmlBlocks.omittedNote(rows.size(), folded, "the window's Traces panel lists them"))
                .add(source.excerpt().map(this::excerpt).stream())
                .add(Stream.of(source.problem())
                        .filter(text -> !text.isEmpty())
                        .map(text -> HtmlBlocks.boundedText("p.source.muted.pad", text)));
    }

    private static HtmlElement row(CallTraceRow row, List<Integer> sides) {
        HtmlElement line = element(
                "tr." + row.status().name().toLowerCase(Locale.ROOT), element("td.code.number", row.numberText()));
        if (row.status() == CallTraceRow.Status.FOLDED) {
            return line.add(element("td.muted", "⋯ " + row.label()).set("colspan", sides.size() + 1));
        }
        return line.add(HtmlBlocks.boundedText("td.code", row.label()))
                .add(sides.stream()
                        .map(side -> element("td.code.value", HtmlBlocks.cut(row.valueText(side), VALUE_WIDTH))));
    }

    private HtmlElement excerpt(SourceExcerpt excerpt) {
        HtmlElement title = element("p.title", element("span.code", excerpt.title()));
        if (!source.link().isEmpty()) {
            title.add(element("a", "Open in editor").set("href", source.link()));
        }
        return element("div.source", title)
                .add(element(
                        "div.lines.code",
                        IntStream.range(0, excerpt.lines().size())
                                .mapToObj(at -> element(
                                                excerpt.firstLine() + at == excerpt.line() ? "p.current" : "p",
                                                element("span.muted", Integer.toString(excerpt.firstLine() + at)))
                                        .text(excerpt.lines().get(at)))));
    }
}

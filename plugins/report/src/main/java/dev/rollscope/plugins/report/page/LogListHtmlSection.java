package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The logs behind the report, and what went wrong in reading them. */
final class LogListHtmlSection {
    private static final int SHOWN_PROBLEMS = 30;

    private final MatchAnalysis analysis;
    private final ReportPeerColors peerColors;

    LogListHtmlSection(MatchAnalysis analysis, ReportPeerColors peerColors) {
        this.analysis = analysis;
        this.peerColors = peerColors;
    }

    Stream<HtmlElement> problems() {
        List<Problem> problems = analysis.problems();
        Stream<HtmlElement> rows = problems.stream()
                .sorted(Comparator.comparing(Problem::severity).reversed())
                .limit(SHOWN_PROBLEMS)
                .map(LogListHtmlSection::problem);
        return problems.isEmpty()
                ? Stream.empty()
                : Stream.of(HtmlBlocks.section(
                        "Problems in the logs",
                        "worst first",
                        Stream.concat(
                                Stream.of(HtmlBlocks.table(HtmlBlocks.heading("Kind", "Where", "What"), rows)),
                                HtmlBlocks.omittedNote(SHOWN_PROBLEMS, problems, "rollscope diff --json lists them"))));
    }

    private static HtmlElement problem(Problem problem) {
        String kind = problem.severity().name().toLowerCase(Locale.ROOT);
        return HtmlElement.element(
                "tr",
                HtmlElement.element("td.tight", HtmlElement.element("span.tag." + kind, kind)),
                HtmlBlocks.boundedText("td.code", problem.where()),
                HtmlBlocks.boundedText("td", problem.message()));
    }

    HtmlElement logs() {
        HtmlElement table = HtmlBlocks.table(
                HtmlBlocks.heading("Peer", "Log", "Ran", "Rollbacks", "Header says"),
                peerColors.peers().stream().map(this::log));
        return HtmlBlocks.section(
                "Logs",
                "",
                Stream.concat(
                        Stream.of(table),
                        HtmlBlocks.omittedNote(
                                peerColors.peers().size(),
                                analysis.match().peers(),
                                "they were compared, but this page has no room for them")));
    }

    private HtmlElement log(Peer peer) {
        StructValue meta = peer.recording().header().meta();
        int rollbacks = peer.rollbacks().all().size();
        return HtmlElement.element(
                "tr",
                peerColors.label("td.tight", peer, peer.name()),
                HtmlBlocks.boundedText("td.code", peer.recording().origin().file()),
                HtmlElement.element(
                        "td.tight", peer.frames().span().map(Wording::frames).orElse("no frame")),
                HtmlElement.element(
                        "td.tight",
                        NumberFormatter.whole(rollbacks)
                                + (rollbacks == 0
                                        ? ""
                                        : ", deepest " + peer.rollbacks().deepest())),
                HtmlBlocks.boundedText(
                        "td.muted",
                        IntStream.range(0, meta.size())
                                .mapToObj(at -> meta.key(at) + " " + JsonPrinter.brief(meta.value(at), 60))
                                .collect(Collectors.joining(" · "))));
    }
}

package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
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
record LogListHtmlSection(MatchAnalysis analysis, ReportPeerColors peerColors) {
    private static final int SHOWN_PROBLEMS = 30;

    Stream<HtmlElement> problems() {
        List<Problem> problems = analysis.problems();
        Stream<HtmlElement> rows = problems.stream()
                .sorted(Comparator.comparing(Problem::severity).reversed())
                .limit(SHOWN_PROBLEMS)
                .map(LogListHtmlSection::problem);
        HtmlElement table = HtmlBlocks.table(HtmlBlocks.heading("Kind", "Where", "What"), rows);
        return HtmlBlocks.sectionIfAny(problems, "Problems in the logs", "worst first", Stream.of(table))
                .map(section -> section.add(
                        HtmlBlocks.omittedNote(SHOWN_PROBLEMS, problems, "rollscope diff --json lists them")));
    }

    private static HtmlElement problem(Problem problem) {
        String kind = problem.severity().name().toLowerCase(Locale.ROOT);
        HtmlElement tag = element("td.tight", element("span.tag." + kind, kind));
        return element("tr", tag, boundedText("td.code", problem.where()), boundedText("td", problem.message()));
    }

    HtmlElement logs() {
        HtmlElement table = HtmlBlocks.table(
                HtmlBlocks.heading("Peer", "Log", "Frames", "Rollbacks", "Header"),
                peerColors.peers().stream().map(this::log));
        String why = "they were compared, but this page has no room for them";
        return HtmlBlocks.section("Logs", "", Stream.of(table))
                .add(HtmlBlocks.omittedNote(
                        peerColors.peers().size(), analysis.match().peers(), why));
    }

    private HtmlElement log(Peer peer) {
        StructValue meta = peer.recording().header().meta();
        int rollbacks = peer.rollbacks().all().size();
        String deepest = rollbacks == 0 ? "" : ", deepest " + peer.rollbacks().deepest();
        String frames = peer.frames().span().map(MessagePhrases::frames).orElse("no frame");
        String header = IntStream.range(0, meta.size())
                .mapToObj(at -> meta.key(at) + " " + JsonPrinter.brief(meta.value(at), 60))
                .collect(Collectors.joining(" · "));
        return element(
                "tr",
                peerColors.label("td.tight", peer, peer.name()),
                boundedText("td.code", peer.recording().origin().file()),
                element("td.tight", frames),
                element("td.tight", NumberFormatter.whole(rollbacks) + deepest),
                boundedText("td.muted", header));
    }
}

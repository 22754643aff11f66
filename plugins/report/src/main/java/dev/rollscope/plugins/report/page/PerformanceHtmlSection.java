package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.figure.PerformanceFigure;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.session.batch.MultiMatchPerformanceStatistics;
import java.util.List;
import java.util.stream.Stream;

/** The figures of many matches: the groups side by side, then each group's percentiles. */
public final class PerformanceHtmlSection {
    private static final int SHOWN_GROUPS = 24;
    private static final int SHOWN_PROBLEMS = 20;

    private final MultiMatchPerformanceStatistics figures;
    private final List<BuildStatistics> groups;

    public PerformanceHtmlSection(MultiMatchPerformanceStatistics figures) {
        this.figures = figures;
        groups = BuildStatistics.of(figures.matches());
    }

    public String headline() {
        return "Performance of " + MessagePhrases.count(figures.matches().size(), "match") + ", by build and platform";
    }

    /** A page with only these sections. */
    public String page() {
        HtmlElement masthead = HtmlBlocks.masthead(headline());
        List<String> problems = MessagePhrases.first(SHOWN_PROBLEMS, figures.problems(), Problem::toString);
        var parts = Stream.of(Stream.of(masthead), sections(), remarks("Problems in the logs", problems));
        return HtmlReportPage.document(headline(), parts.flatMap(part -> part));
    }

    public Stream<HtmlElement> sections() {
        List<BuildStatistics> shown = groups.stream().limit(SHOWN_GROUPS).toList();
        MatchStatistics all = figures.pooled();
        List<String> notes =
                Stream.concat(all.caveats().stream(), all.advice().stream()).toList();
        Stream<HtmlElement> spreads = shown.stream().map(PerformanceHtmlSection::percentiles);
        return Stream.of(Stream.of(overview(shown)), remarks("About the figures", notes), spreads)
                .flatMap(part -> part);
    }

    private HtmlElement overview(List<BuildStatistics> shown) {
        Stream<HtmlElement> heading = Stream.concat(
                HtmlBlocks.heading("Figure"),
                shown.stream().map(group -> boundedText("th", group.title()).add(element("div", group.size()))));
        Stream<HtmlElement> rows = Stream.of(PerformanceFigure.values())
                .filter(figure -> shown.stream()
                        .anyMatch(group -> group.percentiles(figure).isPresent()))
                .map(figure -> element("tr", element("td", figure.title()))
                        .add(shown.stream().map(group -> cell(figure, group))));
        return HtmlBlocks.section(
                        headline(), "the median log of each group", Stream.of(HtmlBlocks.table(heading, rows)))
                .add(HtmlBlocks.omittedNote(SHOWN_GROUPS, groups, "stats --summary lists every group"));
    }

    private static HtmlElement cell(PerformanceFigure figure, BuildStatistics group) {
        var median = group.percentiles(figure).map(spread -> figure.unit().text(spread.p50()));
        return element("td", median.orElse("–"));
    }

    private static HtmlElement percentiles(BuildStatistics group) {
        HtmlElement table = HtmlBlocks.table(
                BuildStatistics.HEADING.stream().map(title -> element("th", title)),
                group.rows().stream().map(row -> element("tr", row.stream().map(cell -> element("td", cell)))));
        return HtmlBlocks.section(HtmlBlocks.cut(group.title(), 200), group.size(), Stream.of(table));
    }

    private static Stream<HtmlElement> remarks(String title, List<String> lines) {
        HtmlElement article = element("article", lines.stream().map(line -> boundedText("p.muted", line)));
        return HtmlBlocks.sectionIfAny(lines, title, "", Stream.of(article));
    }
}

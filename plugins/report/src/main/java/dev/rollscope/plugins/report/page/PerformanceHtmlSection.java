package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.performance.BuildStatistics;
import dev.rollscope.analysis.performance.MatchStatistics;
import dev.rollscope.analysis.performance.metric.Metric;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Problem;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.session.batch.FolderMetrics;
import java.util.List;
import java.util.stream.Stream;

/** The figures of many matches: the groups side by side, then each group's percentiles. */
public final class PerformanceHtmlSection {
    private static final int SHOWN_GROUPS = 24;
    private static final int SHOWN_PROBLEMS = 20;

    private final FolderMetrics metrics;
    private final List<BuildStatistics> cohorts;

    public PerformanceHtmlSection(FolderMetrics metrics) {
        this.metrics = metrics;
        cohorts = BuildStatistics.of(metrics.matches());
    }

    public String headline() {
        return "Performance of " + Wording.count(metrics.matches().size(), "match") + ", by build and platform";
    }

    /** With nothing else on it. */
    public String page() {
        HtmlElement masthead = HtmlElement.element(
                "div.masthead", HtmlElement.element("b", "Rollscope"), HtmlElement.element("span.muted", headline()));
        List<String> problems = Wording.first(SHOWN_PROBLEMS, metrics.problems(), Problem::toString);
        return HtmlReportPage.document(
                headline(),
                Stream.of(Stream.of(masthead), sections(), remarks("Problems in the logs", problems))
                        .flatMap(part -> part));
    }

    public Stream<HtmlElement> sections() {
        List<BuildStatistics> shown = cohorts.stream().limit(SHOWN_GROUPS).toList();
        MatchStatistics all = metrics.pooled();
        return Stream.of(
                        Stream.of(overview(shown)),
                        remarks(
                                "About the figures",
                                Stream.concat(all.caveats().stream(), all.advice().stream())
                                        .toList()),
                        shown.stream().map(PerformanceHtmlSection::percentiles))
                .flatMap(part -> part);
    }

    private HtmlElement overview(List<BuildStatistics> shown) {
        Stream<HtmlElement> heading = Stream.concat(
                HtmlBlocks.heading("Figure"),
                shown.stream()
                        .map(cohort -> HtmlBlocks.boundedText("th", cohort.title())
                                .add(HtmlElement.element("div", cohort.size()))));
        Stream<HtmlElement> rows = Stream.of(Metric.values())
                .filter(metric -> shown.stream()
                        .anyMatch(cohort -> cohort.percentiles(metric).isPresent()))
                .map(metric -> HtmlElement.element("tr", HtmlElement.element("td", metric.title()))
                        .add(shown.stream().map(cohort -> cell(metric, cohort))));
        return HtmlBlocks.section(
                headline(),
                "the median log of each group",
                Stream.concat(
                        Stream.of(HtmlBlocks.table(heading, rows)),
                        HtmlBlocks.omittedNote(SHOWN_GROUPS, cohorts, "stats --summary lists every group")));
    }

    private static HtmlElement cell(Metric metric, BuildStatistics cohort) {
        return HtmlElement.element(
                "td",
                cohort.percentiles(metric)
                        .map(spread -> metric.unit().text(spread.p50()))
                        .orElse("–"));
    }

    private static HtmlElement percentiles(BuildStatistics cohort) {
        return HtmlBlocks.section(
                HtmlBlocks.cut(cohort.title(), 200),
                cohort.size(),
                Stream.of(HtmlBlocks.table(
                        BuildStatistics.HEADING.stream().map(title -> HtmlElement.element("th", title)),
                        cohort.rows().stream()
                                .map(row -> HtmlElement.element(
                                        "tr", row.stream().map(cell -> HtmlElement.element("td", cell)))))));
    }

    private static Stream<HtmlElement> remarks(String title, List<String> lines) {
        return lines.isEmpty()
                ? Stream.empty()
                : Stream.of(HtmlBlocks.section(
                        title,
                        "",
                        Stream.of(HtmlElement.element(
                                "article", lines.stream().map(line -> HtmlBlocks.boundedText("p.muted", line))))));
    }
}

package dev.rollscope.plugins.report;

import dev.rollscope.analysis.performance.Cohort;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.survey.Roundup;
import dev.rollscope.model.Problem;
import java.util.List;
import java.util.stream.Stream;

/** The figures of many matches: the groups side by side, then each group's percentiles. */
final class Performance {
    private static final int SHOWN_GROUPS = 24;
    private static final int SHOWN_PROBLEMS = 20;

    private final Roundup roundup;
    private final List<Cohort> cohorts;

    Performance(Roundup roundup) {
        this.roundup = roundup;
        cohorts = Cohort.of(roundup.matches());
    }

    String headline() {
        return "Performance of " + Words.count(roundup.matches().size(), "match") + ", by build and platform";
    }

    /** With nothing else on it. */
    String page() {
        Tag masthead = Tag.of("div.masthead", Tag.of("b", "Rollscope"), Tag.of("span.muted", headline()));
        List<String> problems = Listing.first(SHOWN_PROBLEMS, roundup.problems(), Problem::toString);
        return Page.document(
                headline(),
                Stream.of(Stream.of(masthead), sections(), remarks("Problems in the logs", problems))
                        .flatMap(part -> part));
    }

    Stream<Tag> sections() {
        List<Cohort> shown = cohorts.stream().limit(SHOWN_GROUPS).toList();
        Scoreboard all = roundup.pooled();
        return Stream.of(
                        Stream.of(overview(shown)),
                        remarks(
                                "About the figures",
                                Stream.concat(all.caveats().stream(), all.advice().stream())
                                        .toList()),
                        shown.stream().map(Performance::percentiles))
                .flatMap(part -> part);
    }

    private Tag overview(List<Cohort> shown) {
        Stream<Tag> heading = Stream.concat(
                Parts.heading("Figure"),
                shown.stream().map(cohort -> Parts.prose("th", cohort.title()).add(Tag.of("div", cohort.size()))));
        Stream<Tag> rows = Stream.of(Figure.values())
                .filter(figure ->
                        shown.stream().anyMatch(cohort -> cohort.spread(figure).isPresent()))
                .map(figure -> Tag.of("tr", Tag.of("td", figure.title()))
                        .add(shown.stream().map(cohort -> cell(figure, cohort))));
        return Parts.section(
                headline(),
                "the median log of each group",
                Stream.concat(
                        Stream.of(Parts.table(heading, rows)),
                        Parts.rest(SHOWN_GROUPS, cohorts, "stats --summary lists every group")));
    }

    private static Tag cell(Figure figure, Cohort cohort) {
        return Tag.of(
                "td",
                cohort.spread(figure)
                        .map(spread -> figure.unit().text(spread.p50()))
                        .orElse("–"));
    }

    private static Tag percentiles(Cohort cohort) {
        return Parts.section(
                Parts.cut(cohort.title(), 200),
                cohort.size(),
                Stream.of(Parts.table(
                        Cohort.HEADING.stream().map(title -> Tag.of("th", title)),
                        cohort.rows().stream()
                                .map(row -> Tag.of("tr", row.stream().map(cell -> Tag.of("td", cell)))))));
    }

    private static Stream<Tag> remarks(String title, List<String> lines) {
        return lines.isEmpty()
                ? Stream.empty()
                : Stream.of(Parts.section(
                        title,
                        "",
                        Stream.of(Tag.of("article", lines.stream().map(line -> Parts.prose("p.muted", line))))));
    }
}

package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.Json;
import dev.rollscope.model.value.Struct;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The logs behind the report, and what went wrong in reading them. */
final class Sources {
    private static final int SHOWN_PROBLEMS = 30;

    private final Analysis analysis;
    private final Cast cast;

    Sources(Analysis analysis, Cast cast) {
        this.analysis = analysis;
        this.cast = cast;
    }

    Stream<Tag> problems() {
        List<Problem> problems = analysis.problems();
        Stream<Tag> rows = problems.stream()
                .sorted(Comparator.comparing(Problem::severity).reversed())
                .limit(SHOWN_PROBLEMS)
                .map(Sources::problem);
        return problems.isEmpty()
                ? Stream.empty()
                : Stream.of(Parts.section(
                        "Problems in the logs",
                        "worst first",
                        Stream.concat(
                                Stream.of(Parts.table(Parts.heading("Kind", "Where", "What"), rows)),
                                Parts.rest(SHOWN_PROBLEMS, problems, "rollscope diff --json lists them"))));
    }

    private static Tag problem(Problem problem) {
        String kind = problem.severity().name().toLowerCase(Locale.ROOT);
        return Tag.of(
                "tr",
                Tag.of("td.tight", Tag.of("span.tag." + kind, kind)),
                Parts.prose("td.code", problem.where()),
                Parts.prose("td", problem.message()));
    }

    Tag logs() {
        Tag table = Parts.table(
                Parts.heading("Peer", "Log", "Ran", "Rollbacks", "Header says"),
                cast.peers().stream().map(this::log));
        return Parts.section(
                "Logs",
                "",
                Stream.concat(
                        Stream.of(table),
                        Parts.rest(
                                cast.peers().size(),
                                analysis.match().peers(),
                                "they were compared, but this page has no room for them")));
    }

    private Tag log(Peer peer) {
        Struct meta = peer.recording().header().meta();
        int rollbacks = peer.rollbacks().all().size();
        return Tag.of(
                "tr",
                cast.label("td.tight", peer, peer.name()),
                Parts.prose("td.code", peer.recording().origin().file()),
                Tag.of("td.tight", peer.frames().span().map(Words::frames).orElse("no frame")),
                Tag.of(
                        "td.tight",
                        Words.number(rollbacks)
                                + (rollbacks == 0
                                        ? ""
                                        : ", deepest " + peer.rollbacks().deepest())),
                Parts.prose(
                        "td.muted",
                        IntStream.range(0, meta.size())
                                .mapToObj(at -> meta.key(at) + " " + Json.brief(meta.value(at), 60))
                                .collect(Collectors.joining(" · "))));
    }
}

package dev.rollscope.plugins.report;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Ignored;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.api.output.OutputKind;
import dev.rollscope.model.value.PathPattern;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report. Its size does not grow with the match: every list is cut, and every picture has a fixed width. */
final class Page {
    /** Holds even if a reader's tools add something to the page. */
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    static final OutputKind KIND = new OutputKind(
            "a report",
            false,
            OutputKind.startsWith("<!DOCTYPE html>\\s*<html lang=\"en\"><head>.*" + Pattern.quote(POLICY)
                    + ".* Rollscope</title><style>"));

    private final Analysis analysis;
    private final Cast cast;

    private Page(Analysis analysis) {
        this.analysis = analysis;
        cast = new Cast(analysis);
    }

    static String of(Analysis analysis) {
        return of(analysis, Stream.empty());
    }

    static String of(Analysis analysis, Stream<Tag> appendix) {
        return document(analysis.verdict().headline(), Stream.concat(new Page(analysis).sections(), appendix));
    }

    static String document(String title, Stream<Tag> sections) {
        return Tag.of("html", head(title), Tag.of("body", Tag.of("main", sections)))
                .set("lang", "en")
                .document();
    }

    private static Tag head(String title) {
        return Tag.of(
                "head",
                new Tag("meta").set("charset", "utf-8"),
                new Tag("meta").set("http-equiv", "Content-Security-Policy").set("content", POLICY),
                new Tag("meta").set("name", "viewport").set("content", "width=device-width, initial-scale=1"),
                Parts.prose("title", title + " – Rollscope"),
                Tag.of("style", styles()));
    }

    private static String styles() {
        try (InputStream css = requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), StandardCharsets.UTF_8).replaceAll("\\s+", " ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Stream<Tag> sections() {
        Optional<Focus> focus = analysis.divergence().map(divergence -> Focus.on(analysis, divergence));
        Diagnosis diagnosis = new Diagnosis(analysis);
        Sources sources = new Sources(analysis, cast);
        return Stream.of(
                        Stream.of(masthead(), verdict(), figures()),
                        diagnosis.causes(),
                        analysis
                                .divergence()
                                .map(divergence -> new StateDiff(analysis, divergence, cast).section())
                                .stream(),
                        new Timeline(analysis, cast).section(focus),
                        focus.stream().flatMap(around -> new Traces(analysis, around, cast).sections()),
                        diagnosis.findings(),
                        sources.problems(),
                        Stream.of(sources.logs()),
                        diagnosis.notChecked())
                .flatMap(sections -> sections);
    }

    private Tag masthead() {
        Match match = analysis.match();
        List<String> facts = new ArrayList<>();
        Optional.ofNullable(match.id()).ifPresent(facts::add);
        facts.add(Words.count(match.peers().size(), "peer"));
        match.tickRate().ifPresent(rate -> facts.add(Words.rounded(BigDecimal.valueOf(rate), 4) + " Hz"));
        return Tag.of("div.masthead", Tag.of("b", "Rollscope"), Parts.prose("span.muted", String.join(" · ", facts)));
    }

    private Tag verdict() {
        Verdict verdict = analysis.verdict();
        String tone = switch (verdict) {
            case Verdict.Desync _ -> "desync";
            case Verdict.InSync _ -> "in-sync";
            case Verdict.Inconclusive _ -> "inconclusive";
        };
        Tag box = Tag.of(
                "div.verdict." + tone, Parts.prose("h1", verdict.headline()), Parts.prose("p", verdict.detail()));
        Ignored ignored = Ignored.of(analysis);
        if (!ignored.rules().isEmpty()) {
            List<String> rules = Listing.first(10, ignored.rules(), PathPattern::toString);
            box.add(Parts.prose("p.muted", ignored.summary() + ": " + Words.list(rules) + "."));
        }
        return box;
    }

    private Tag figures() {
        Comparison comparison = analysis.comparison();
        Tag figures = new Tag("dl.figures");
        analysis.divergence()
                .ifPresent(divergence -> figures.add(
                        figure("Last frame that agrees", frame(divergence.lastAgreed(), "none")),
                        figure("First that differs", Long.toString(divergence.frame())),
                        figure("Game's hash differs from", frame(comparison.hashFrame(), unseen(comparison::hashes))),
                        figure("Real inputs differ from", frame(comparison.inputFrame(), unseen(comparison::inputs)))));
        return figures.add(figure(
                "Frames compared",
                Words.number(comparison
                                .coverage()
                                .map(Comparison.Coverage::compared)
                                .orElse(0)) + " of "
                        + Words.number(comparison.frames().size())));
    }

    /** What to say of something in which no difference was found. */
    private String unseen(IntFunction<Agreement> result) {
        return IntStream.range(0, analysis.comparison().frames().size())
                        .anyMatch(slot -> result.apply(slot).isAnswer())
                ? "never"
                : "unknown";
    }

    private static String frame(OptionalLong frame, String otherwise) {
        return frame.isPresent() ? Long.toString(frame.getAsLong()) : otherwise;
    }

    private static Tag figure(String title, String value) {
        return Tag.of("div", Tag.of("dt", title), Tag.of("dd", value));
    }
}

package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.calls.CallTraceDiff;
import dev.rollscope.analysis.compare.Comparison;
import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.statediff.StateDiff;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import dev.rollscope.session.output.OutputFileKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The HTML report of one match. Its size is bounded: every list is cut short, and every chart has a fixed width. */
public final class HtmlReportPage {
    /** Forbids scripts and fetching, even if a mail client or ticket system adds something to the page. */
    private static final String POLICY = "default-src 'none'; style-src 'unsafe-inline'";

    public static final OutputFileKind KIND = new OutputFileKind(
            "a report",
            false,
            OutputFileKind.startsWith("<!DOCTYPE html>\\s*<html lang=\"en\"><head>.*" + Pattern.quote(POLICY)
                    + ".* Rollscope</title><style>"));

    private final MatchAnalysis analysis;
    private final ReportPeerColors peerColors;

    private HtmlReportPage(MatchAnalysis analysis) {
        this.analysis = analysis;
        peerColors = ReportPeerColors.of(analysis);
    }

    public static String of(MatchAnalysis analysis, QuotedSource source, Stream<HtmlElement> appendix) {
        return document(
                analysis.verdict().headline(), Stream.concat(new HtmlReportPage(analysis).sections(source), appendix));
    }

    static String document(String title, Stream<HtmlElement> sections) {
        return element("html", head(title), element("body", element("main", sections)))
                .set("lang", "en")
                .document();
    }

    private static HtmlElement head(String title) {
        return element(
                "head",
                element("meta").set("charset", "utf-8"),
                element("meta").set("http-equiv", "Content-Security-Policy").set("content", POLICY),
                element("meta").set("name", "viewport").set("content", "width=device-width, initial-scale=1"),
                boundedText("title", title + " – Rollscope"),
                element("style", styles()));
    }

    private static String styles() {
        try (InputStream css = requireNonNull(HtmlReportPage.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), StandardCharsets.UTF_8).replaceAll("\\s+", " ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Stream<HtmlElement> sections(QuotedSource source) {
        Optional<CallTraceDiff> traces = analysis.divergence()
                .map(first -> first.call() == null ? null : first.traces(analysis.comparison(), first.call()));
        Optional<FramesAroundDivergence> closeUp =
                analysis.divergence().map(first -> FramesAroundDivergence.on(analysis, first));
        Optional<StateDiff> diff = analysis.divergence()
                .map(first -> StateDiff.of(analysis.comparison(), first, peerColors.peers()::contains));
        DiagnosisHtmlSection diagnosis = new DiagnosisHtmlSection(analysis);
        LogListHtmlSection logs = new LogListHtmlSection(analysis, peerColors);
        return Stream.of(
                        Stream.of(masthead(), verdict(), figures()),
                        diagnosis.causes(),
                        diff.stream().map(frame -> new StateDiffHtmlSection(frame, peerColors).build()),
                        traces.stream().map(calls -> new CallTraceHtmlSection(calls, source, peerColors).build()),
                        new TimelineHtmlSection(analysis, peerColors).build(closeUp),
                        closeUp.stream()
                                .flatMap(frames -> new AttributeTraceHtmlSection(analysis, frames, peerColors).build()),
                        diagnosis.findings(),
                        logs.problems(),
                        Stream.of(logs.logs()),
                        diagnosis.notChecked())
                .flatMap(sections -> sections);
    }

    private HtmlElement masthead() {
        Match match = analysis.match();
        List<String> facts = new ArrayList<>();
        Optional.ofNullable(match.id()).ifPresent(facts::add);
        facts.add(MessagePhrases.count(match.peers().size(), "peer"));
        match.tickRate().ifPresent(rate -> facts.add(NumberFormatter.significant(rate, 4) + " Hz"));
        return HtmlBlocks.masthead(String.join(" · ", facts));
    }

    private HtmlElement verdict() {
        Verdict verdict = analysis.verdict();
        String tone = switch (verdict) {
            case Verdict.Desync _ -> "desync";
            case Verdict.InSync _ -> "in-sync";
            case Verdict.Inconclusive _ -> "inconclusive";
        };
        HtmlElement box = element(
                "div.verdict." + tone, boundedText("h1", verdict.headline()), boundedText("p", verdict.detail()));
        IgnoreRuleCoverage ignored = IgnoreRuleCoverage.of(analysis);
        if (!ignored.rules().isEmpty()) {
            List<String> rules = MessagePhrases.first(10, ignored.rules(), PathPattern::toString);
            box.add(boundedText("p.muted", ignored.summary() + ": " + MessagePhrases.list(rules) + "."));
        }
        return box;
    }

    private HtmlElement figures() {
        Comparison comparison = analysis.comparison();
        HtmlElement figures = element("dl.figures");
        analysis.divergence()
                .ifPresent(divergence -> figures.add(
                        figure("Last frame that agrees", frame(divergence.lastAgreed(), "none")),
                        figure("First that differs", Long.toString(divergence.frame())),
                        figure("Game's hash differs from", frame(comparison.hashFrame(), unseen(comparison::hashes))),
                        figure("Real inputs differ from", frame(comparison.inputFrame(), unseen(comparison::inputs)))));
        int compared = comparison.coverage().map(Comparison.Coverage::compared).orElse(0);
        String total = NumberFormatter.whole(comparison.frames().size());
        return figures.add(figure("Frames compared", NumberFormatter.whole(compared) + " of " + total));
    }

    /** Where no difference was found: "never" if any frame was compared, and otherwise "unknown". */
    private String unseen(IntFunction<FrameAgreement> result) {
        return IntStream.range(0, analysis.comparison().frames().size())
                        .anyMatch(slot -> result.apply(slot).isAnswer())
                ? "never"
                : "unknown";
    }

    private static String frame(OptionalLong frame, String otherwise) {
        return frame.isPresent() ? Long.toString(frame.getAsLong()) : otherwise;
    }

    private static HtmlElement figure(String title, String value) {
        return element("div", element("dt", title), element("dd", value));
    }
}

package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import java.util.List;
import java.util.stream.Stream;

/** The causes with their evidence, the other findings, and the rules that could not run. */
final class DiagnosisHtmlSection {
    private static final int SHOWN_FINDINGS = 20;

    private final MatchAnalysis analysis;

    DiagnosisHtmlSection(MatchAnalysis analysis) {
        this.analysis = analysis;
    }

    Stream<HtmlElement> causes() {
        List<Cause> causes = analysis.causes();
        if (causes.isEmpty()) {
            return analysis.divergence().stream()
                    .map(
                            _ -> HtmlBlocks.section(
                                    "Cause",
                                    "",
                                    Stream.of(
                                            HtmlElement.element(
                                                    "p.muted.pad",
                                                    "No known cause fits. Start from the code that writes the first field that differs."))));
        }
        return Stream.of(HtmlBlocks.section(
                causes.size() == 1 ? "Cause" : "Causes",
                causes.size() == 1 ? "" : "likeliest first",
                causes.stream().map(DiagnosisHtmlSection::cause)));
    }

    private static HtmlElement cause(Cause cause) {
        String confidence = cause.confidence().label();
        return HtmlElement.element(
                "article",
                HtmlElement.element("h3", cause.title() + " ")
                        .add(HtmlElement.element("span.tag." + confidence, confidence)),
                HtmlBlocks.boundedText("p", cause.summary()),
                HtmlElement.element(
                        "ul.evidence",
                        cause.evidence().stream().map(evidence -> HtmlBlocks.boundedText("li", evidence.text()))),
                HtmlElement.element(
                        "p", HtmlElement.element("b", "Next: "), HtmlBlocks.boundedText("span", cause.next())));
    }

    Stream<HtmlElement> findings() {
        List<Finding> findings = analysis.findings();
        Stream<HtmlElement> articles = findings.stream()
                .limit(SHOWN_FINDINGS)
                .map(finding -> HtmlElement.element(
                        "article",
                        HtmlBlocks.boundedText("h3", finding.title()),
                        HtmlBlocks.boundedText("p.muted", finding.detail())));
        return findings.isEmpty()
                ? Stream.empty()
                : Stream.of(HtmlBlocks.section(
                        "Findings",
                        "",
                        Stream.concat(
                                articles,
                                HtmlBlocks.omittedNote(SHOWN_FINDINGS, findings, "rollscope diff lists them"))));
    }

    Stream<HtmlElement> notChecked() {
        Stream<HtmlElement> rows = analysis.notChecked().stream()
                .map(rule -> HtmlElement.element(
                        "tr",
                        HtmlElement.element("td.tight", rule.title()),
                        HtmlBlocks.boundedText("td.muted", rule.reason())));
        return analysis.notChecked().isEmpty()
                ? Stream.empty()
                : Stream.of(HtmlBlocks.section(
                        "Not checked", "", Stream.of(HtmlBlocks.table(HtmlBlocks.heading("Rule", "Why"), rows))));
    }
}

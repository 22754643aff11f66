package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlBlocks.boundedText;
import static dev.rollscope.plugins.report.html.HtmlElement.element;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import java.util.List;
import java.util.stream.Stream;

/** The causes with their evidence, the other findings, and the rules that could not run. */
record DiagnosisHtmlSection(MatchAnalysis analysis) {
    private static final int SHOWN_FINDINGS = 20;

    Stream<HtmlElement> causes() {
        List<Cause> causes = analysis.causes();
        if (causes.isEmpty()) {
            String advice = "No known cause fits. Start from the code that writes the first attribute that differs.";
            return analysis.divergence().stream()
                    .map(_ -> HtmlBlocks.section("Cause", "", Stream.of(element("p.muted.pad", advice))));
        }
        String title = causes.size() == 1 ? "Cause" : "Causes";
        String note = causes.size() == 1 ? "" : "likeliest first";
        return Stream.of(HtmlBlocks.section(title, note, causes.stream().map(DiagnosisHtmlSection::cause)));
    }

    private static HtmlElement cause(Cause cause) {
        String confidence = cause.confidence().label();
        return element(
                "article",
                element("h3", cause.title() + " ").add(element("span.tag." + confidence, confidence)),
                boundedText("p", cause.summary()),
                element("ul.evidence", cause.evidence().stream().map(evidence -> boundedText("li", evidence.text()))),
                element("p", element("b", "Next: "), boundedText("span", cause.next())));
    }

    Stream<HtmlElement> findings() {
        List<Finding> findings = analysis.findings();
        Stream<HtmlElement> articles = findings.stream()
                .limit(SHOWN_FINDINGS)
                .map(finding -> element(
                        "article", boundedText("h3", finding.title()), boundedText("p.muted", finding.detail())));
        Stream<HtmlElement> more = HtmlBlocks.omittedNote(SHOWN_FINDINGS, findings, "rollscope diff lists them");
        return HtmlBlocks.sectionIfAny(findings, "Findings", "", Stream.concat(articles, more));
    }

    Stream<HtmlElement> notChecked() {
        Stream<HtmlElement> rows = analysis.notChecked().stream()
                .map(rule -> element("tr", element("td.tight", rule.title()), boundedText("td.muted", rule.reason())));
        HtmlElement table = HtmlBlocks.table(HtmlBlocks.heading("Rule", "Why"), rows);
        return HtmlBlocks.sectionIfAny(analysis.notChecked(), "Not checked", "", Stream.of(table));
    }
}

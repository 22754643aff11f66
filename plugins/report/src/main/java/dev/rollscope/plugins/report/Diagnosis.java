package dev.rollscope.plugins.report;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import java.util.List;
import java.util.stream.Stream;

/** The causes with their evidence, the other findings, and the rules that could not run. */
final class Diagnosis {
    private static final int SHOWN_FINDINGS = 20;

    private final Analysis analysis;

    Diagnosis(Analysis analysis) {
        this.analysis = analysis;
    }

    Stream<Tag> causes() {
        List<Cause> causes = analysis.causes();
        if (causes.isEmpty()) {
            return analysis.divergence().stream()
                    .map(
                            _ -> Parts.section(
                                    "Cause",
                                    "",
                                    Stream.of(
                                            Tag.of(
                                                    "p.muted.pad",
                                                    "No known cause fits. Start from the code that writes the first field that differs."))));
        }
        return Stream.of(Parts.section(
                causes.size() == 1 ? "Cause" : "Causes",
                causes.size() == 1 ? "" : "likeliest first",
                causes.stream().map(Diagnosis::cause)));
    }

    private static Tag cause(Cause cause) {
        String confidence = cause.confidence().label();
        return Tag.of(
                "article",
                Tag.of("h3", cause.title() + " ").add(Tag.of("span.tag." + confidence, confidence)),
                Parts.prose("p", cause.summary()),
                Tag.of("ul.evidence", cause.evidence().stream().map(evidence -> Parts.prose("li", evidence.text()))),
                Tag.of("p", Tag.of("b", "Next: "), Parts.prose("span", cause.next())));
    }

    Stream<Tag> findings() {
        List<Finding> findings = analysis.findings();
        Stream<Tag> articles = findings.stream()
                .limit(SHOWN_FINDINGS)
                .map(finding -> Tag.of(
                        "article", Parts.prose("h3", finding.title()), Parts.prose("p.muted", finding.detail())));
        return findings.isEmpty()
                ? Stream.empty()
                : Stream.of(Parts.section(
                        "Findings",
                        "",
                        Stream.concat(articles, Parts.rest(SHOWN_FINDINGS, findings, "rollscope diff lists them"))));
    }

    Stream<Tag> notChecked() {
        Stream<Tag> rows = analysis.notChecked().stream()
                .map(rule -> Tag.of("tr", Tag.of("td.tight", rule.title()), Parts.prose("td.muted", rule.reason())));
        return analysis.notChecked().isEmpty()
                ? Stream.empty()
                : Stream.of(
                        Parts.section("Not checked", "", Stream.of(Parts.table(Parts.heading("Rule", "Why"), rows))));
    }
}

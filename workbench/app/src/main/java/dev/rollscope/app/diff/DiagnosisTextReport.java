package dev.rollscope.app.diff;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.UncheckedRule;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.api.Terminal;
import dev.rollscope.api.Terminal.Tone;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of {@code diff} for people that say why. */
final class DiagnosisTextReport {
    private static final int SHOWN_STEPS = 5;
    private static final int SHOWN_PATHS = 2;

    private final Terminal terminal;

    DiagnosisTextReport(Terminal terminal) {
        this.terminal = terminal;
    }

    void print(MatchAnalysis analysis) {
        analysis.causes().forEach(this::cause);
        EarlyDesyncSpread.of(analysis).map(EarlyDesyncSpread::spread).ifPresent(this::spread);
        if (!analysis.findings().isEmpty()) {
            heading("Findings");
            analysis.findings().forEach(finding -> entry(finding.title(), finding.detail()));
        }
        List<UncheckedRule> lacking =
                analysis.notChecked().stream().filter(rule -> !rule.failed()).toList();
        if (analysis.divergence().isPresent()) {
            notChecked("Not checked", lacking.stream());
        } else if (!lacking.isEmpty()) {
            terminal.line(
                    Tone.ASIDE,
                    "Not checked: "
                            + String.join(
                                    ", ",
                                    lacking.stream().map(UncheckedRule::title).toList()) + ". --json says why.");
        }
        notChecked("Broken rules", analysis.notChecked().stream().filter(UncheckedRule::failed));
    }

    private void cause(Cause cause) {
        heading(cause.title() + " (" + cause.confidence().label() + ")");
        terminal.line("  " + cause.summary());
        cause.evidence().forEach(evidence -> terminal.line(Tone.ASIDE, "    " + evidence.text()));
        terminal.line("  Next: " + cause.next());
    }

    private void spread(DesyncSpread spread) {
        List<List<DesyncSpread.Onset>> steps = spread.steps();
        if (steps.size() < 2) {
            return;
        }
        heading(spread.title());
        steps.stream()
                .limit(SHOWN_STEPS)
                .forEach(step -> terminal.line("  " + step.getFirst().frame() + "  "
                        + Wording.list(Wording.first(
                                SHOWN_PATHS, step, onset -> onset.path().toString()))));
        spread.incompleteReason().ifPresent(why -> terminal.line(Tone.ASIDE, "  " + why));
    }

    /** Rules that lack the same thing share an entry. */
    private void notChecked(String heading, Stream<UncheckedRule> rules) {
        Map<String, List<String>> byReason = rules.collect(Collectors.groupingBy(
                UncheckedRule::reason,
                LinkedHashMap::new,
                Collectors.mapping(UncheckedRule::title, Collectors.toList())));
        if (!byReason.isEmpty()) {
            heading(heading);
            byReason.forEach((reason, titles) -> entry(String.join(", ", titles), reason));
        }
    }

    private void entry(String title, String detail) {
        terminal.line("  " + title);
        terminal.line(Tone.ASIDE, "    " + detail);
    }

    void heading(String text) {
        terminal.line("");
        terminal.line(Tone.HEADING, text);
    }
}

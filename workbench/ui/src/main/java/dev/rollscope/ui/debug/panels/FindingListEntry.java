package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.MatchDocument;
import dev.rollscope.ui.theme.UiFonts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the Findings view.
 *
 * @param detail what a click on the entry itself leads to, with its text
 * @param tag a word beside the title, or nothing
 * @param next what to try or log, or nothing
 */
record FindingListEntry(String title, String tag, Evidence detail, List<Evidence> evidence, String next) {
    private static final int SPREAD_STEPS = 5;
    private static final double PATH_PIXELS = 420;
    private static final int LISTED_PROBLEMS = 200;
    private static final int LISTED_FILES = 5;
    private static final List<Feature> WORTH_LOGGING = List.of(Feature.STATES, Feature.HASHES, Feature.INPUTS);

    /** Causes, then other findings, then what was not checked, then the problems met while reading. */
    static List<FindingListEntry> of(MatchDocument document, DesyncSpread spread) {
        MatchAnalysis analysis = document.analysis();
        List<FindingListEntry> entries = new ArrayList<>();
        if (analysis.complete() && analysis.verdict() instanceof Verdict.Inconclusive inconclusive) {
            entries.add(plain("Why it cannot tell", "", String.join("\n", inconclusive.reasons())));
        }
        analysis.causes()
                .forEach(cause -> entries.add(new FindingListEntry(
                        cause.title(),
                        cause.confidence().label(),
                        text(cause.summary()),
                        cause.evidence(),
                        cause.next())));
        analysis.findings()
                .forEach(finding -> entries.add(new FindingListEntry(
                        finding.title(), "", link(finding.detail(), finding.frame(), finding.path()), List.of(), "")));
        if (!spread.onsets().isEmpty()) {
            entries.add(spread(spread));
        }
        WORTH_LOGGING.stream()
                .filter(feature -> !document.match().anyHolds(feature))
                .filter(feature -> feature != Feature.INPUTS
                        || document.match().inputLogs().isEmpty())
                .forEach(feature -> entries.add(plain(
                        "No " + feature.name().toLowerCase(Locale.ROOT) + " in these logs",
                        "",
                        document.adviceFor(feature))));
        if (!RingBufferPanel.usesRollback(document.match())) {
            entries.add(plain(
                    "No rollbacks or guesses in these logs",
                    "",
                    "So there is no ring buffer or prediction to show. " + document.adviceFor(Feature.GUESSES)));
        }
        if (!analysis.notChecked().isEmpty()) {
            entries.add(new FindingListEntry(
                    "Not checked",
                    "",
                    text(""),
                    analysis.notChecked().stream()
                            .map(rule -> text(rule.title() + ": " + rule.reason()))
                            .toList(),
                    ""));
        }
        analysis.problems().stream()
                .limit(LISTED_PROBLEMS)
                .forEach(problem -> entries.add(
                        plain(problem.where(), problem.severity().name().toLowerCase(Locale.ROOT), problem.message())));
        if (!document.skippedFiles().isEmpty()) {
            entries.add(plain(
                    Wording.count(document.skippedFiles().size(), "other file") + " passed over",
                    "note",
                    Wording.list(Wording.first(LISTED_FILES, document.skippedFiles(), name -> name))));
        }
        return entries;
    }

    private static FindingListEntry spread(DesyncSpread spread) {
        List<Evidence> steps = spread.steps().stream()
                .limit(SPREAD_STEPS)
                .map(step -> link(
                        step.getFirst().frame() + ": "
                                + TextFitter.elideStart(step.getFirst().path().toString(), UiFonts.TEXT, PATH_PIXELS)
                                + (step.size() > 1 ? " and " + NumberFormatter.whole(step.size() - 1L) + " more" : ""),
                        OptionalLong.of(step.getFirst().frame()),
                        step.getFirst().path()))
                .toList();
        return new FindingListEntry(
                spread.title(), "", text(spread.incompleteReason().orElse("")), steps, "");
    }

    private static FindingListEntry plain(String title, String tag, String detail) {
        return new FindingListEntry(title, tag, text(detail), List.of(), "");
    }

    private static Evidence text(String text) {
        return link(text, OptionalLong.empty(), null);
    }

    private static Evidence link(String text, OptionalLong frame, @Nullable AttributePath path) {
        return new Evidence(text, frame, null, OptionalInt.empty(), path);
    }
}

package dev.rollscope.ui.debug;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.analysis.trace.Spread;
import dev.rollscope.api.cli.Listing;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.state.Document;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.TextFit;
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
record FindingEntry(String title, String tag, Evidence detail, List<Evidence> evidence, String next) {
    private static final int SPREAD_STEPS = 5;
    private static final double PATH_PIXELS = 420;
    private static final int LISTED_PROBLEMS = 200;
    private static final int LISTED_FILES = 5;
    private static final List<Feature> WORTH_LOGGING = List.of(Feature.STATES, Feature.HASHES, Feature.INPUTS);

    /** Causes, then other findings, then what was not checked, then the problems met while reading. */
    static List<FindingEntry> of(Document document, Spread spread) {
        Analysis analysis = document.analysis();
        List<FindingEntry> entries = new ArrayList<>();
        if (analysis.complete() && analysis.verdict() instanceof Verdict.Inconclusive inconclusive) {
            entries.add(plain("Why it cannot tell", "", String.join("\n", inconclusive.reasons())));
        }
        analysis.causes()
                .forEach(cause -> entries.add(new FindingEntry(
                        cause.title(),
                        cause.confidence().label(),
                        text(cause.summary()),
                        cause.evidence(),
                        cause.next())));
        analysis.findings()
                .forEach(finding -> entries.add(new FindingEntry(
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
        if (!RingPanel.anyHasRing(document)) {
            entries.add(plain(
                    "No rollbacks or guesses in these logs",
                    "",
                    "So there is no ring buffer or prediction to show. " + document.adviceFor(Feature.GUESSES)));
        }
        if (!analysis.notChecked().isEmpty()) {
            entries.add(new FindingEntry(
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
        if (!document.passedOver().isEmpty()) {
            entries.add(plain(
                    Words.count(document.passedOver().size(), "other file") + " passed over",
                    "note",
                    Words.list(Listing.first(LISTED_FILES, document.passedOver(), name -> name))));
        }
        return entries;
    }

    private static FindingEntry spread(Spread spread) {
        List<Evidence> steps = spread.steps().stream()
                .limit(SPREAD_STEPS)
                .map(step -> link(
                        step.getFirst().frame() + ": "
                                + TextFit.end(step.getFirst().path().toString(), Fonts.TEXT, PATH_PIXELS)
                                + (step.size() > 1 ? " and " + Words.number(step.size() - 1L) + " more" : ""),
                        OptionalLong.of(step.getFirst().frame()),
                        step.getFirst().path()))
                .toList();
        return new FindingEntry(spread.title(), "", text(spread.shortfall().orElse("")), steps, "");
    }

    private static FindingEntry plain(String title, String tag, String detail) {
        return new FindingEntry(title, tag, text(detail), List.of(), "");
    }

    private static Evidence text(String text) {
        return link(text, OptionalLong.empty(), null);
    }

    private static Evidence link(String text, OptionalLong frame, @Nullable AttributePath path) {
        return new Evidence(text, frame, null, OptionalInt.empty(), path);
    }
}

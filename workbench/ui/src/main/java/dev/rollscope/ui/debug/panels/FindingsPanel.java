package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.Verdict;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Problem;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.state.CursorNavigator;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.TitledParagraphListView;
import dev.rollscope.ui.widget.TitledParagraphListView.Entry;
import dev.rollscope.ui.widget.TitledParagraphListView.Line;
import dev.rollscope.ui.widget.TitledParagraphListView.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;

/** Causes, findings and read problems. A click on one, or on its evidence, moves the cursor to where it points. */
public final class FindingsPanel implements DebugPanelPlugin {
    private static final int SPREAD_STEPS = 5;
    private static final double PATH_PIXELS = 420;
    private static final int LISTED_PROBLEMS = 200;
    private static final int LISTED_FILES = 5;

    /** A record, so that unchanged entries are equal and a live log does not rebuild the list on every poll. */
    private record Link(MatchState state, Evidence evidence) implements Runnable {

        @Override
        public void run() {
            new CursorNavigator(state).follow(evidence);
        }
    }

    @Override
    public Placement placement() {
        return new Placement(Row.LOWER, 40, 20);
    }

    @Override
    public PanelCard create(View.Context context) {
        MatchState state = context.state();
        TitledParagraphListView list = new TitledParagraphListView("finding-list");
        Label count = BasicWidgetFactory.label("", "muted");
        state.spread().result().map(result -> entries(state, result.spread())).subscribe(entries -> {
            count.setText(entries.isEmpty() ? "" : Integer.toString(entries.size()));
            list.show(entries, "No findings, and every log was read without a problem.");
        });
        return new PanelCard("findings", "Findings", list, count);
    }

    /** Causes, then other findings, then what was not logged or not checked, then the read problems. */
    static List<Entry> entries(MatchState state, DesyncSpread spread) {
        MatchTimelineData document = state.document().get();
        MatchAnalysis analysis = document.analysis();
        List<Entry> entries = new ArrayList<>();
        if (analysis.complete() && analysis.verdict() instanceof Verdict.Inconclusive inconclusive) {
            entries.add(Entry.of("Why it is inconclusive", inconclusive.reasons()));
        }
        for (Cause cause : analysis.causes()) {
            List<Line> lines = new ArrayList<>(List.of(Line.of(cause.summary())));
            cause.evidence().forEach(evidence -> lines.add(line(state, evidence)));
            lines.add(new Line(cause.next().isEmpty() ? "" : "Next: " + cause.next(), Style.ADVICE, Optional.empty()));
            entries.add(entry(cause.title(), cause.confidence().label(), lines));
        }
        for (Finding finding : analysis.findings()) {
            Line detail = line(state, finding.detail(), finding.frame(), finding.path());
            entries.add(new Entry(
                    finding.title(), "", OptionalInt.empty(), List.of(Line.of(detail.text())), detail.onClick()));
        }
        if (!spread.onsets().isEmpty()) {
            entries.add(spreadEntry(state, spread));
        }
        addMissingData(document, entries);
        List<Line> unchecked = analysis.notChecked().stream()
                .map(rule -> new Line(rule.title() + ": " + rule.reason(), Style.EVIDENCE, Optional.empty()))
                .toList();
        if (!unchecked.isEmpty()) {
            entries.add(entry("Not checked", "", unchecked));
        }
        for (Problem problem :
                analysis.problems().stream().limit(LISTED_PROBLEMS).toList()) {
            String severity = problem.severity().name().toLowerCase(Locale.ROOT);
            entries.add(entry(problem.where(), severity, List.of(Line.of(problem.message()))));
        }
        List<String> others = document.skippedFiles();
        if (!others.isEmpty()) {
            Line names = Line.of(MessagePhrases.list(MessagePhrases.first(LISTED_FILES, others, name -> name)));
            entries.add(
                    entry(MessagePhrases.count(others.size(), "other file") + " passed over", "note", List.of(names)));
        }
        return entries;
    }

    private static void addMissingData(MatchTimelineData document, List<Entry> entries) {
        Match match = document.match();
        for (Feature feature : List.of(Feature.STATES, Feature.HASHES, Feature.INPUTS)) {
            if (!match.anyHolds(feature)
                    && (feature != Feature.INPUTS || match.inputLogs().isEmpty())) {
                String title = "No " + feature.name().toLowerCase(Locale.ROOT) + " in these logs";
                entries.add(Entry.of(title, List.of(document.adviceFor(feature))));
            }
        }
        if (!SnapshotAndInputRingPanel.usesRollback(match)) {
            String detail = "The Ring buffer and Prediction panels are hidden. " + document.adviceFor(Feature.GUESSES);
            entries.add(Entry.of("No rollbacks or predictions in these logs", List.of(detail)));
        }
    }

    private static Entry spreadEntry(MatchState state, DesyncSpread spread) {
        List<Line> lines =
                new ArrayList<>(List.of(Line.of(spread.incompleteReason().orElse(""))));
        spread.steps().stream().limit(SPREAD_STEPS).forEach(step -> {
            DesyncSpread.Onset first = step.getFirst();
            String path = TextFitter.elideStart(first.path().toString(), UiFonts.TEXT, PATH_PIXELS);
            String more = step.size() > 1 ? " and " + NumberFormatter.whole(step.size() - 1L) + " more" : "";
            String text = "From frame " + first.frame() + ": " + path + more;
            lines.add(line(state, text, OptionalLong.of(first.frame()), first.path()));
        });
        return entry(spread.title(), "", lines);
    }

    private static Entry entry(String title, String tag, List<Line> lines) {
        return new Entry(title, tag, OptionalInt.empty(), lines, Optional.empty());
    }

    private static Line line(MatchState state, String text, OptionalLong frame, @Nullable AttributePath path) {
        return line(state, new Evidence(text, frame, null, OptionalInt.empty(), path));
    }

    private static Line line(MatchState state, Evidence evidence) {
        boolean points = evidence.frame().isPresent() || evidence.path() != null;
        return new Line(
                evidence.text(), Style.EVIDENCE, points ? Optional.of(new Link(state, evidence)) : Optional.empty());
    }
}

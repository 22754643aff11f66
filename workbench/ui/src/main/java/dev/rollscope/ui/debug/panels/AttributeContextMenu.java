package dev.rollscope.ui.debug.panels;

import dev.rollscope.model.value.AttributeMatcher;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.IgnoreRuleEditor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What a right click offers for an attribute, wherever it is shown. */
public final class AttributeContextMenu {
    private static final double PATTERN_ROOM = 380;

    private AttributeContextMenu() {}

    public static List<MenuItem> items(View.Context context, AttributePath path) {
        MatchState state = context.state();
        List<MenuItem> items = new ArrayList<>();
        items.add(UiFactory.item(
                state.traces().pins().contains(path) ? "Unpin" : "Pin to the timeline",
                () -> state.traces().togglePin(path)));
        state.spread()
                .result()
                .get()
                .spread()
                .firstDifference(path)
                .ifPresent(frame -> items.add(
                        UiFactory.item("Go to its first difference, at frame " + frame, () -> state.goTo(frame))));
        items.add(new SeparatorMenuItem());
        items.addAll(ignoring(context.ignoring(), path));
        items.add(new SeparatorMenuItem());
        items.add(UiFactory.item("Copy the path", () -> UiExporter.copy(path.toString())));
        return items;
    }

    private static List<MenuItem> ignoring(IgnoreRuleEditor ignoring, AttributePath path) {
        List<MenuItem> undoing = ignoring.rules().getValue().patterns().stream()
                .filter(rule -> AttributeMatcher.of(List.of(rule)).covers(path))
                .map(rule -> UiFactory.item("Stop ignoring " + brief(rule), () -> ignoring.remove(rule)))
                .toList();
        if (!undoing.isEmpty()) {
            return undoing;
        }
        Stream<PathPattern> anywhere =
                path.steps().size() > 1 && path.steps().getLast() instanceof PathStep.Key(String key)
                        ? Stream.of(PathPattern.parse("**." + AttributePath.ROOT.key(key)))
                        : Stream.empty();
        return Stream.concat(Stream.of(PathPattern.parse(path.toString()), PathPattern.kindOf(path)), anywhere)
                .distinct()
                .map(rule -> UiFactory.item("Ignore " + brief(rule), () -> ignoring.add(rule)))
                .toList();
    }

    private static String brief(PathPattern rule) {
        return TextFitter.elideStart(rule.toString(), UiFonts.TEXT, PATTERN_ROOM);
    }
}

package dev.rollscope.ui.debug.panels;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.ui.View;
import dev.rollscope.ui.chart.TextFitter;
import dev.rollscope.ui.state.IgnoreRuleStore;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.UiFonts;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The right-click menu of an attribute: pin it, go to its divergence, ignore it or copy its path. */
public final class AttributeContextMenu {
    private static final double PATTERN_ROOM = 380;

    private AttributeContextMenu() {}

    public static List<MenuItem> items(View.Context context, AttributePath path) {
        MatchState state = context.state();
        List<MenuItem> items = new ArrayList<>();
        String pin = state.traces().pins().contains(path) ? "Unpin" : "Pin to the timeline";
        items.add(BasicWidgetFactory.item(pin, () -> state.traces().togglePin(path)));
        OptionalLong first = state.spread().result().get().spread().firstDifference(path);
        first.ifPresent(frame -> items.add(
                BasicWidgetFactory.item("Go to its first difference, at frame " + frame, () -> state.goTo(frame))));
        items.add(new SeparatorMenuItem());
        items.addAll(ignoring(context.ignoring(), path));
        items.add(new SeparatorMenuItem());
        items.add(BasicWidgetFactory.item("Copy the path", () -> ScreenContentExporter.copy(path.toString())));
        return items;
    }

    private static List<MenuItem> ignoring(IgnoreRuleStore ignoring, AttributePath path) {
        List<MenuItem> undoing = ignoring.rules().getValue().patterns().stream()
                .filter(rule -> AttributePathPatternMatcher.of(List.of(rule)).covers(path))
                .map(rule -> BasicWidgetFactory.item("Stop ignoring " + brief(rule), () -> ignoring.remove(rule)))
                .toList();
        if (!undoing.isEmpty()) {
            return undoing;
        }
        List<MenuItem> items = new ArrayList<>();
        Stream.of(PathPattern.parse(path.toString()), PathPattern.kindOf(path))
                .distinct()
                .forEach(rule -> items.add(BasicWidgetFactory.item("Ignore " + brief(rule), () -> ignoring.add(rule))));
        if (path.steps().size() > 1 && path.steps().getLast() instanceof PathStep.Key(String key)) {
            AttributePath name = AttributePath.ROOT.key(key);
            PathPattern anywhere = PathPattern.parse("**." + name);
            items.add(BasicWidgetFactory.item(
                    "Ignore every attribute named " + brief(name), () -> ignoring.add(anywhere)));
        }
        return items;
    }

    private static String brief(Object pathOrPattern) {
        return TextFitter.elideStart(pathOrPattern.toString(), UiFonts.TEXT, PATTERN_ROOM);
    }
}

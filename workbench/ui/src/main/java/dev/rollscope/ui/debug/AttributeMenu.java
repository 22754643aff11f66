package dev.rollscope.ui.debug;

import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Step;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.Ignoring;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.TextFit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** What a right click offers for an attribute, wherever it is shown. */
final class AttributeMenu {
    private static final double PATTERN_ROOM = 380;

    private AttributeMenu() {}

    static List<MenuItem> items(View.Context context, AttributePath path) {
        MatchState state = context.state();
        List<MenuItem> items = new ArrayList<>();
        items.add(Nodes.item(
                state.traces().pins().contains(path) ? "Unpin" : "Pin to the timeline",
                () -> state.traces().togglePin(path)));
        state.spread()
                .result()
                .get()
                .spread()
                .firstDifference(path)
                .ifPresent(frame -> items.add(
                        Nodes.item("Go to its first difference, at frame " + frame, () -> state.goTo(frame))));
        items.add(new SeparatorMenuItem());
        items.addAll(ignoring(context.ignoring(), path));
        items.add(new SeparatorMenuItem());
        items.add(Nodes.item("Copy the path", () -> Export.copy(path.toString())));
        return items;
    }

    private static List<MenuItem> ignoring(Ignoring ignoring, AttributePath path) {
        List<MenuItem> undoing = ignoring.rules().getValue().patterns().stream()
                .filter(rule -> PathMask.of(List.of(rule)).covers(path))
                .map(rule -> Nodes.item("Stop ignoring " + brief(rule), () -> ignoring.remove(rule)))
                .toList();
        if (!undoing.isEmpty()) {
            return undoing;
        }
        Stream<PathPattern> anywhere = path.steps().size() > 1 && path.steps().getLast() instanceof Step.Key(String key)
                ? Stream.of(PathPattern.parse("**." + AttributePath.ROOT.key(key)))
                : Stream.empty();
        return Stream.concat(Stream.of(PathPattern.parse(path.toString()), PathPattern.kindOf(path)), anywhere)
                .distinct()
                .map(rule -> Nodes.item("Ignore " + brief(rule), () -> ignoring.add(rule)))
                .toList();
    }

    private static String brief(PathPattern rule) {
        return TextFit.end(rule.toString(), Fonts.TEXT, PATTERN_ROOM);
    }
}

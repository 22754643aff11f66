package dev.rollscope.ui.debug;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.trace.Plot;
import dev.rollscope.analysis.trace.Spread;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.Action;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.ValueText;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;

/** Three ways into the attributes: the tree, the order in which they diverged, and the changes of the selected one. */
final class AttributesPanel {
    private enum Tab {
        TREE("Tree"),
        SPREAD("Spread"),
        CHANGES("Changes");

        private final String title;

        Tab(String title) {
            this.title = title;
        }
    }

    private record Change(long frame, String value) {}

    private final MatchState state;
    private final Card card;

    AttributesPanel(View.Context context) {
        state = context.state();
        AttributeTree tree = new AttributeTree(context);
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.TREE);
        SegmentedButton tabs = Nodes.switcher(tab, each -> each.title);
        VBox.setMargin(tabs, new Insets(7, 8, 5, 8));
        Map<Tab, Node> built = new EnumMap<>(Map.of(Tab.TREE, tree));
        VBox body = new VBox();
        tab.subscribe(shown -> body.getChildren()
                .setAll(
                        tabs,
                        Nodes.growing(built.computeIfAbsent(shown, _ -> shown == Tab.SPREAD ? spread() : changes()))));
        context.actions().on(Action.FIND_ATTRIBUTE, () -> {
            tab.set(Tab.TREE);
            tree.focusSearch();
        });
        card = new Card("attributes", "Attributes", body, tree.count());
    }

    Card card() {
        return card;
    }

    private Node spread() {
        ListView<Spread.Onset> list = Grid.list(
                "spread-list",
                () -> numbered(Spread.Onset::frame, onset -> onset.path().toString(), OverrunStyle.LEADING_ELLIPSIS),
                (onset, _) -> {
                    state.goTo(onset.frame());
                    state.select(onset.path());
                });
        Label caption = Nodes.paragraph("", "muted", "caption");
        caption.setId("spread-caption");
        state.spread().result().subscribe(result -> {
            Grid.update(list.getItems(), result.spread().onsets());
            Optional<String> shortfall = result.spread().shortfall();
            caption.setText(
                    !result.finished()
                            ? "Still reading: more may follow"
                            : "In the order in which they first differed"
                                    + shortfall
                                            .filter(_ -> !list.getItems().isEmpty())
                                            .map(why -> ". " + why)
                                            .orElse(""));
            list.setPlaceholder(Grid.placeholder(
                    !result.finished()
                            ? "Reading the states…"
                            : shortfall.isPresent()
                                    ? "No logged state shows which attribute differs."
                                    : "No logged attribute differs between the peers."));
        });
        Export.offerCopy(
                list,
                () -> list.getItems().stream()
                        .map(onset -> List.of(
                                Long.toString(onset.frame()), onset.path().toString())));
        return new VBox(caption, Nodes.growing(list));
    }

    private Node changes() {
        ListView<Change> list = Grid.list(
                "change-list",
                () -> numbered(Change::frame, Change::value, OverrunStyle.ELLIPSIS),
                (change, _) -> state.goTo(change.frame()));
        list.setPlaceholder(Grid.placeholder("Select an attribute to list its changes."));
        Label caption = Nodes.label("", "muted", "caption");
        caption.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);

        Runnable refill = () -> {
            Optional<Plot> shown = state.selected()
                    .get()
                    .flatMap(path -> Optional.ofNullable(state.traces().plots().get(path)))
                    .filter(ready ->
                            state.cursor().get().peerIndex() < ready.curves().size());
            caption.setText(shown.map(ready -> ready.trace().path() + " on "
                            + state.cursor().get().peer().name())
                    .orElse(""));
            list.setItems(
                    FXCollections.observableList(shown.map(this::changesOf).orElse(List.of())));
            follow(list);
        };
        state.selected().addListener((_, _, _) -> refill.run());
        state.traces().plots().subscribe(refill);
        state.cursor().subscribe((before, now) -> {
            if (before.peerIndex() != now.peerIndex()) {
                refill.run();
            }
            follow(list);
        });
        refill.run();
        Export.offerCopy(
                list,
                () -> list.getItems().stream().map(change -> List.of(Long.toString(change.frame()), change.value())));
        return new VBox(caption, Nodes.growing(list));
    }

    /** Rows are made as they are asked for, since a position changes on every frame. */
    private List<Change> changesOf(Plot plot) {
        Plot.Curve curve = plot.curves().get(state.cursor().get().peerIndex());
        return new AbstractList<>() {
            @Override
            public Change get(int index) {
                long frame = curve.changes().at(index);
                return new Change(
                        frame,
                        ValueText.of(
                                curve.line().samples().get(plot.trace().frames().slotOf(frame))));
            }

            @Override
            public int size() {
                return curve.changes().size();
            }
        };
    }

    private void follow(ListView<Change> list) {
        long frame = state.cursor().get().frame();
        int index = Bisection.countWhile(
                        list.getItems().size(), row -> list.getItems().get(row).frame() <= frame)
                - 1;
        Grid.reveal(list, index);
    }

    private static <R> Grid.Cell<R> numbered(Function<R, Long> frame, Function<R, String> text, OverrunStyle overrun) {
        Label number = Nodes.rigid(Nodes.label("", "code", "muted"));
        Label rest = Nodes.label("", "code");
        rest.setTextOverrun(overrun);
        return new Grid.Cell<>(Nodes.row(10, number, rest), row -> {
            number.setText(frame.apply(row).toString());
            rest.setText(text.apply(row));
        });
    }
}

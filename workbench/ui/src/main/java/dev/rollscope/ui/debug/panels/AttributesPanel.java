package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.index.BinarySearch;
import dev.rollscope.analysis.trace.DesyncSpread;
import dev.rollscope.analysis.trace.TracePlot;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.WindowAction;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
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
public final class AttributesPanel {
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
    private final PanelCard card;

    public AttributesPanel(View.Context context) {
        state = context.state();
        AttributeTreeView tree = new AttributeTreeView(context);
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.TREE);
        SegmentedButton tabs = UiFactory.switcher(tab, each -> each.title);
        VBox.setMargin(tabs, new Insets(7, 8, 5, 8));
        Map<Tab, Node> built = new EnumMap<>(Map.of(Tab.TREE, tree));
        VBox body = new VBox();
        tab.subscribe(shown -> body.getChildren()
                .setAll(
                        tabs,
                        UiFactory.growing(
                                built.computeIfAbsent(shown, _ -> shown == Tab.SPREAD ? spread() : changes()))));
        context.actions().on(WindowAction.FIND_ATTRIBUTE, () -> {
            tab.set(Tab.TREE);
            tree.focusSearch();
        });
        card = new PanelCard("attributes", "Attributes", body, tree.count());
    }

    public PanelCard card() {
        return card;
    }

    private Node spread() {
        ListView<DesyncSpread.Onset> list = DenseTable.list(
                "spread-list",
                () -> numbered(
                        DesyncSpread.Onset::frame, onset -> onset.path().toString(), OverrunStyle.LEADING_ELLIPSIS),
                (onset, _) -> {
                    state.goTo(onset.frame());
                    state.select(onset.path());
                });
        Label caption = UiFactory.paragraph("", "muted", "caption");
        caption.setId("spread-caption");
        state.spread().result().subscribe(result -> {
            DenseTable.update(list.getItems(), result.spread().onsets());
            Optional<String> shortfall = result.spread().incompleteReason();
            caption.setText(
                    !result.finished()
                            ? "Still reading: more may follow"
                            : "In the order in which they first differed"
                                    + shortfall
                                            .filter(_ -> !list.getItems().isEmpty())
                                            .map(why -> ". " + why)
                                            .orElse(""));
            list.setPlaceholder(DenseTable.placeholder(
                    !result.finished()
                            ? "Reading the states…"
                            : shortfall.isPresent()
                                    ? "No logged state shows which attribute differs."
                                    : "No logged attribute differs between the peers."));
        });
        UiExporter.offerCopy(
                list,
                () -> list.getItems().stream()
                        .map(onset -> List.of(
                                Long.toString(onset.frame()), onset.path().toString())));
        return new VBox(caption, UiFactory.growing(list));
    }

    private Node changes() {
        ListView<Change> list = DenseTable.list(
                "change-list",
                () -> numbered(Change::frame, Change::value, OverrunStyle.ELLIPSIS),
                (change, _) -> state.goTo(change.frame()));
        list.setPlaceholder(DenseTable.placeholder("Select an attribute to list its changes."));
        Label caption = UiFactory.label("", "muted", "caption");
        caption.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);

        Runnable refill = () -> {
            Optional<TracePlot> shown = state.selected()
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
        UiExporter.offerCopy(
                list,
                () -> list.getItems().stream().map(change -> List.of(Long.toString(change.frame()), change.value())));
        return new VBox(caption, UiFactory.growing(list));
    }

    /** Rows are made as they are asked for, since a position changes on every frame. */
    private List<Change> changesOf(TracePlot plot) {
        TracePlot.Curve curve = plot.curves().get(state.cursor().get().peerIndex());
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
        int index = BinarySearch.countWhile(
                        list.getItems().size(), row -> list.getItems().get(row).frame() <= frame)
                - 1;
        DenseTable.reveal(list, index);
    }

    private static <R> DenseTable.Cell<R> numbered(
            Function<R, Long> frame, Function<R, String> text, OverrunStyle overrun) {
        Label number = UiFactory.rigid(UiFactory.label("", "code", "muted"));
        Label rest = UiFactory.label("", "code");
        rest.setTextOverrun(overrun);
        return new DenseTable.Cell<>(UiFactory.row(10, number, rest), row -> {
            number.setText(frame.apply(row).toString());
            rest.setText(text.apply(row));
        });
    }
}

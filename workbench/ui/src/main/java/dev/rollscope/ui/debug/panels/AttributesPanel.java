package dev.rollscope.ui.debug.panels;

import static dev.rollscope.analysis.index.BinarySearch.countWhile;

import dev.rollscope.analysis.trace.AttributePlotData;
import dev.rollscope.analysis.trace.DesyncSpread.Onset;
import dev.rollscope.ui.View;
import dev.rollscope.ui.action.BuiltInUiAction;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.ScreenContentExporter;
import dev.rollscope.ui.widget.StateValueFormatter;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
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

/** The attributes as a tree, in the order in which they diverged, and the changes of the selected one. */
public final class AttributesPanel implements DebugPanelPlugin {

    private enum Tab {
        TREE,
        SPREAD,
        CHANGES
    }

    private record Change(long frame, String value) {}

    @Override
    public Placement placement() {
        return new Placement(Row.UPPER, 10, 18.5);
    }

    @Override
    public PanelCard create(View.Context context) {
        AttributeTreeView tree = new AttributeTreeView(context);
        ObjectProperty<Tab> tab = new SimpleObjectProperty<>(Tab.TREE);
        SegmentedButton tabs = BasicWidgetFactory.switcher(tab);
        VBox.setMargin(tabs, new Insets(7, 8, 5, 8));
        Map<Tab, Node> built = new EnumMap<>(Map.of(Tab.TREE, tree));
        VBox body = new VBox();
        tab.subscribe(shown -> {
            Node page = built.computeIfAbsent(
                    shown, _ -> shown == Tab.SPREAD ? spread(context.state()) : changes(context.state()));
            body.getChildren().setAll(tabs, BasicWidgetFactory.growing(page));
        });
        context.actions().on(BuiltInUiAction.FIND_ATTRIBUTE, () -> {
            tab.set(Tab.TREE);
            tree.focusSearch();
        });
        return new PanelCard("attributes", "Attributes", body, tree.count());
    }

    private static Node spread(MatchState state) {
        Function<Onset, String> path = onset -> onset.path().toString();
        ListView<Onset> list = frameList("spread-list", Onset::frame, path, OverrunStyle.LEADING_ELLIPSIS, onset -> {
            state.goTo(onset.frame());
            state.select(onset.path());
        });
        Label caption = BasicWidgetFactory.paragraph("", "muted", "caption");
        caption.setId("spread-caption");
        state.spread().result().subscribe(result -> {
            CompactTableViewFactory.update(list.getItems(), result.spread().onsets());
            Optional<String> incomplete = result.spread().incompleteReason();
            String limit = incomplete
                    .filter(_ -> !list.getItems().isEmpty())
                    .map(why -> ". " + why)
                    .orElse("");
            String whenFinished = "The frame on which each attribute first differed" + limit;
            caption.setText(result.finished() ? whenFinished : "Still reading: more may follow");
            String none = incomplete.isPresent()
                    ? "No logged state shows which attribute differs."
                    : "No logged attribute differs between the peers.";
            list.setPlaceholder(CompactTableViewFactory.placeholder(result.finished() ? none : "Reading the states…"));
        });
        return new VBox(caption, BasicWidgetFactory.growing(list));
    }

    private static Node changes(MatchState state) {
        Consumer<Change> goTo = change -> state.goTo(change.frame());
        ListView<Change> list = frameList("change-list", Change::frame, Change::value, OverrunStyle.ELLIPSIS, goTo);
        list.setPlaceholder(CompactTableViewFactory.placeholder("Select an attribute to list its changes."));
        Label caption = BasicWidgetFactory.label("", "muted", "caption");
        caption.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Runnable refill = () -> {
            Cursor cursor = state.cursor().get();
            var plotted = state.selected().get().map(state.traces().plots()::get);
            Optional<AttributePlotData> shown =
                    plotted.filter(plot -> cursor.peerIndex() < plot.curves().size());
            caption.setText(shown.map(
                            plot -> plot.trace().path() + " on " + cursor.peer().name())
                    .orElse(""));
            list.setItems(FXCollections.observableList(
                    shown.map(plot -> changesOf(plot, cursor.peerIndex())).orElse(List.of())));
            reveal(list, cursor.frame());
        };
        state.selected().subscribe(_ -> refill.run());
        state.traces().plots().subscribe(refill);
        state.cursor().subscribe((before, now) -> {
            if (before.peerIndex() != now.peerIndex()) {
                refill.run();
            }
            reveal(list, now.frame());
        });
        return new VBox(caption, BasicWidgetFactory.growing(list));
    }

    /** Rows are made on demand, because an attribute such as a position changes on every frame. */
    private static List<Change> changesOf(AttributePlotData plot, int peerIndex) {
        AttributePlotData.Curve curve = plot.curves().get(peerIndex);
        return new AbstractList<>() {
            @Override
            public Change get(int index) {
                long frame = curve.changes().at(index);
                int slot = plot.trace().frames().slotOf(frame);
                return new Change(
                        frame, StateValueFormatter.of(curve.line().samples().get(slot)));
            }

            @Override
            public int size() {
                return curve.changes().size();
            }
        };
    }

    /** Selects the last change up to the frame. */
    private static void reveal(ListView<Change> list, long frame) {
        List<Change> changes = list.getItems();
        CompactTableViewFactory.reveal(
                list, countWhile(changes.size(), row -> changes.get(row).frame() <= frame) - 1);
    }

    /** Rows of a frame number and a text. */
    private static <R> ListView<R> frameList(
            String id, Function<R, Long> frame, Function<R, String> text, OverrunStyle overrun, Consumer<R> onClick) {
        Supplier<CompactTableViewFactory.Cell<R>> cells = () -> {
            Label number = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "code", "muted"));
            Label rest = BasicWidgetFactory.label("", "code");
            rest.setTextOverrun(overrun);
            return new CompactTableViewFactory.Cell<>(BasicWidgetFactory.row(10, number, rest), row -> {
                number.setText(frame.apply(row).toString());
                rest.setText(text.apply(row));
            });
        };
        ListView<R> list = CompactTableViewFactory.list(id, cells, (row, _) -> onClick.accept(row));
        Function<R, List<String>> texts = row -> List.of(frame.apply(row).toString(), text.apply(row));
        ScreenContentExporter.offerCopy(list, () -> list.getItems().stream().map(texts));
        return list;
    }
}

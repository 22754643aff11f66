package dev.rollscope.ui.debug.panels;

import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.panels.AttributeTreeRows.Row;
import dev.rollscope.ui.debug.panels.AttributeTreeRows.Shape;
import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.LatestTaskRunner;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.state.MatchTimelineData;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The searchable tree of attributes, each with the frame on which it first differed. */
final class AttributeTreeView extends VBox {
    private static final double INDENT = 12;

    private final View.Context context;
    private final MatchState state;
    private final CustomTextField search = ButtonFactory.search("attribute-search", "Find an attribute…");
    private final ListView<Row> list;
    private final Set<AttributePath> open = new HashSet<>();
    private final LatestTaskRunner<AttributeTreeRows> rows;
    private final Label count = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted"));
    private boolean revealSelected;

    AttributeTreeView(View.Context context) {
        this.context = context;
        state = context.state();
        list = CompactTableViewFactory.list("attribute-list", this::cell, this::click);
        rows = new LatestTaskRunner<>(state.background(), this::show);

        search.addEventFilter(KeyEvent.KEY_PRESSED, this::keyInSearch);
        search.textProperty().subscribe(this::refresh);
        VBox.setMargin(search, new Insets(2, 8, 6, 8));
        getChildren().addAll(search, BasicWidgetFactory.growing(list));
        state.cursor().map(Cursor::frame).subscribe(_ -> refresh());
        state.document().subscribe(this::refresh);
        state.selected().subscribe(selected -> selected.ifPresentOrElse(this::reveal, this::markSelected));
        state.spread().result().subscribe(list::refresh);
        state.traces().pins().subscribe(list::refresh);
        BasicWidgetFactory.onMenu(list, this::menu);
    }

    Label count() {
        return count;
    }

    void focusSearch() {
        search.requestFocus();
        search.selectAll();
    }

    private void reveal(AttributePath path) {
        IntStream.range(1, path.steps().size()).mapToObj(path::prefix).forEach(open::add);
        revealSelected = list.getSelectionModel().isEmpty()
                || !list.getSelectionModel().getSelectedItem().path().equals(path);
        refresh();
    }

    private void refresh() {
        Cursor cursor = state.cursor().get();
        Set<AttributePath> opened = Set.copyOf(open);
        String query = search.getText();
        rows.submit(() -> AttributeTreeRows.at(cursor, opened, query));
    }

    private void show(AttributeTreeRows result) {
        MatchTimelineData document = state.document().get();
        String why = document.match().anyHolds(Feature.STATES)
                ? "No attribute matches."
                : "No states are logged. " + document.adviceFor(Feature.STATES);
        if (result.rows().isEmpty()) {
            list.setPlaceholder(CompactTableViewFactory.placeholder(why));
        }
        count.setText(NumberFormatter.whole(result.attributes()));
        CompactTableViewFactory.update(list.getItems(), result.rows());
        markSelected();
    }

    private void markSelected() {
        Optional<AttributePath> selected = state.selected().get();
        var paths = list.getItems().stream().map(Row::path);
        int index = selected.isEmpty() ? -1 : paths.toList().indexOf(selected.get());
        if (index < 0) {
            list.getSelectionModel().clearSelection();
        } else {
            list.getSelectionModel().select(index);
            if (revealSelected) {
                list.scrollTo(topFor(index));
                revealSelected = false;
            }
        }
    }

    /** The row to scroll to the top: the outermost parent that still fits, since a name such as x says little alone. */
    private int topFor(int index) {
        List<Row> all = list.getItems();
        int fitting = Math.max(3, (int) (list.getHeight() / CompactTableViewFactory.ROW_HEIGHT));
        return IntStream.range(Math.max(0, index - fitting + 1), index)
                .filter(row -> all.get(index).path().startsWith(all.get(row).path()))
                .findFirst()
                .orElse(Math.max(0, index - fitting / 2));
    }

    private void click(Row row, MouseEvent event) {
        if (row.shape() != Shape.LEAF) {
            if (!open.remove(row.path())) {
                open.add(row.path());
            }
            refresh();
        } else if (event.getClickCount() == 2) {
            state.traces().togglePin(row.path());
        } else {
            state.select(row.path());
        }
    }

    /** Up and Down select a result, Enter pins it, and Escape leaves the search field. */
    private void keyInSearch(KeyEvent event) {
        int at = list.getSelectionModel().getSelectedIndex();
        boolean any = !list.getItems().isEmpty();
        if (any && (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP)) {
            long next = at + (event.getCode() == KeyCode.DOWN ? 1L : -1L);
            List<Row> all = list.getItems();
            state.select(all.get(Math.clamp(next, 0, all.size() - 1)).path());
        } else if (any && event.getCode() == KeyCode.ENTER) {
            AttributePath path = list.getItems().get(Math.max(0, at)).path();
            state.select(path);
            if (!state.traces().pins().contains(path)) {
                state.traces().togglePin(path);
            }
            list.requestFocus();
        } else if (event.getCode() == KeyCode.ESCAPE) {
            search.clear();
            list.requestFocus();
        } else {
            return;
        }
        event.consume();
    }

    private List<MenuItem> menu() {
        Row row = list.getSelectionModel().getSelectedItem();
        return row == null ? List.of() : AttributeContextMenu.items(context, row.path());
    }

    private CompactTableViewFactory.Cell<Row> cell() {
        FontIcon chevron = new FontIcon(Feather.CHEVRON_RIGHT);
        Label name = BasicWidgetFactory.label("");
        name.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        FontIcon pin = BasicWidgetFactory.styled(new FontIcon(Feather.ACTIVITY), "pinned");
        Label badge = BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "badge"));
        ButtonFactory.lazyTooltip(badge, () -> String.valueOf(badge.getUserData()));
        HBox line = BasicWidgetFactory.row(3, chevron, name, BasicWidgetFactory.spacer(), pin, badge);
        return new CompactTableViewFactory.Cell<>(line, row -> {
            line.setPadding(new Insets(0, 0, 0, INDENT * row.depth()));
            chevron.setVisible(row.shape() != Shape.LEAF);
            chevron.setIconCode(row.shape() == Shape.OPEN ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
            name.setText(row.label());
            BasicWidgetFactory.show(pin, state.traces().pins().contains(row.path()));
            OptionalLong since = state.spread().result().get().spread().firstDifference(row.path());
            badge.setText(row.local() ? "local" : since.isPresent() ? "≠ " + since.getAsLong() : "");
            String whyLocal = "May differ between peers, so it is not compared";
            badge.setUserData(row.local() ? whyLocal : "The frame on which it first differs");
            line.pseudoClassStateChanged(PseudoClass.getPseudoClass("local"), row.local());
        });
    }
}

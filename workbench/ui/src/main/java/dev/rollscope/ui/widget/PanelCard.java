package dev.rollscope.ui.widget;

import dev.rollscope.model.PluginApi;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.geometry.Insets;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A panel with a title and tools. In a split pane, it fires events that ask the window to collapse or maximise it. */
@PluginApi
public final class PanelCard extends VBox {
    public static final EventType<Event> TOGGLE_COLLAPSED = new EventType<>("TOGGLE_COLLAPSED");
    public static final EventType<Event> TOGGLE_MAXIMISED = new EventType<>("TOGGLE_MAXIMISED");

    private static final double MIN_WIDTH = 120;
    private static final double MIN_HEIGHT = 90;
    private static final double COLLAPSED = 30;

    private final String title;
    private final List<Node> content;
    private final Button collapse = handle("collapse", Feather.MINUS, "Collapse", TOGGLE_COLLAPSED);
    private final Button maximise = handle("maximise", Feather.MAXIMIZE_2, "Maximise or restore", TOGGLE_MAXIMISED);
    private final HBox handles = BasicWidgetFactory.row(0, collapse, maximise);
    private boolean collapsed;

    public PanelCard(String id, String title, Node body, Node... tools) {
        this.title = title;
        // The buttons take room only while the pointer is on the header, since a narrow header has none to spare.
        BasicWidgetFactory.show(handles, false);
        Label name = BasicWidgetFactory.rigid(BasicWidgetFactory.label(title, "card-title"));
        HBox header = BasicWidgetFactory.styled(
                BasicWidgetFactory.row(6, name, handles, BasicWidgetFactory.spacer()), "card-header");
        header.getChildren().addAll(tools);
        header.hoverProperty().subscribe(_ -> showHandles(header.isHover()));
        header.setOnMouseClicked(event -> {
            if (event.getClickCount() == 2 && event.getButton() == MouseButton.PRIMARY) {
                fireEvent(new Event(TOGGLE_MAXIMISED));
            }
        });

        VBox ground = BasicWidgetFactory.styled(new VBox(BasicWidgetFactory.growing(body)), "card-body");
        ground.setMinHeight(0);
        content = List.of(
                header, BasicWidgetFactory.growing(ground), BasicWidgetFactory.styled(new Region(), "card-foot"));

        setId(id);
        expand();
    }

    private Button handle(String id, Feather icon, String help, EventType<Event> request) {
        return ButtonFactory.bareIcon(id, icon, help, () -> fireEvent(new Event(request)));
    }

    private void showHandles(boolean pointed) {
        boolean inSplit = Stream.iterate(getParent(), Objects::nonNull, Parent::getParent)
                .limit(2)
                .anyMatch(SplitPane.class::isInstance);
        BasicWidgetFactory.show(handles, (pointed && inSplit) || !collapse.isVisible());
    }

    public boolean isCollapsed() {
        return collapsed;
    }

    /** Shrinks to a strip that shows the title. A click on the strip expands it again. */
    public void collapse(Orientation split) {
        collapsed = true;
        boolean upright = split == Orientation.HORIZONTAL;
        Label label = BasicWidgetFactory.label(title, "card-title");
        label.setRotate(upright ? -90 : 0);
        StackPane strip = BasicWidgetFactory.styled(new StackPane(new Group(label)), "card-strip");
        strip.setAlignment(upright ? Pos.TOP_CENTER : Pos.CENTER_LEFT);
        strip.setPadding(upright ? new Insets(10, 0, 0, 0) : new Insets(0, 0, 0, 10));
        strip.setOnMouseClicked(_ -> fireEvent(new Event(TOGGLE_COLLAPSED)));
        getChildren().setAll(BasicWidgetFactory.growing(strip));
        setMinSize(COLLAPSED, COLLAPSED);
        setMaxSize(upright ? COLLAPSED : Double.MAX_VALUE, upright ? Double.MAX_VALUE : COLLAPSED);
    }

    public void expand() {
        collapsed = false;
        getChildren().setAll(content);
        setMinSize(MIN_WIDTH, MIN_HEIGHT);
        setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
    }

    /** While the card is maximised, its restore button stays visible. */
    public void showMaximised(boolean maximised) {
        BasicWidgetFactory.show(collapse, !maximised);
        maximise.setGraphic(new FontIcon(maximised ? Feather.MINIMIZE_2 : Feather.MAXIMIZE_2));
        showHandles(false);
    }
}

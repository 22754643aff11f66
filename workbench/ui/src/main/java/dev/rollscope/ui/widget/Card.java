package dev.rollscope.ui.widget;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A titled panel. */
public final class Card extends VBox {
    public Card(String id, String title, Node body, Node... tools) {
        HBox header = Nodes.styled(
                Nodes.row(6, Nodes.rigid(Nodes.label(title, "card-title")), Nodes.spacer()), "card-header");
        header.getChildren().addAll(tools);
        getChildren().addAll(header, Nodes.growing(body));
        getStyleClass().add("panel");
        setId(id);
        setMinSize(120, 90);
    }
}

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
        // Opaque and square, so that repainting the body paints nothing behind it.
        VBox ground = Nodes.styled(new VBox(Nodes.growing(body)), "card-body");
        ground.setMinHeight(0);
        getChildren().addAll(header, Nodes.growing(ground));
        getStyleClass().add("panel");
        setId(id);
        setMinSize(120, 90);
    }
}

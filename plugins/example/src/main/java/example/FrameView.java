package example;

import dev.rollscope.ui.View;
import javafx.scene.Node;
import javafx.scene.control.Label;

/** Shows the frame under the cursor. */
public final class FrameView implements View.OfMatch {

    @Override
    public String name() {
        return "frame";
    }

    @Override
    public String title() {
        return "Frame";
    }

    @Override
    public int rank() {
        return 100;
    }

    @Override
    public Node create(Context context) {
        Label label = new Label();
        label.textProperty().bind(context.state().cursor().map(cursor -> "This is frame " + cursor.frame()));
        return label;
    }
}

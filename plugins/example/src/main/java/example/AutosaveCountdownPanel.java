package example;

import static example.NextAutosaveAction.AUTOSAVE_FRAMES;

import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.DebugPanelPlugin;
import dev.rollscope.ui.widget.PanelCard;
import javafx.geometry.Insets;
import javafx.scene.control.Label;

/** Counts down to the next frame on which the game saves itself. */
public final class AutosaveCountdownPanel implements DebugPanelPlugin {

    @Override
    public Placement placement() {
        return new Placement(Row.LOWER, 50, 15);
    }

    @Override
    public PanelCard create(View.Context context) {
        Label label = new Label();
        label.setPadding(new Insets(10));
        label.textProperty()
                .bind(context.state()
                        .cursor()
                        .map(cursor -> "Frames to the next: " + Math.floorMod(-cursor.frame(), AUTOSAVE_FRAMES)));
        return new PanelCard("autosave", "Autosave", label);
    }
}

package dev.rollscope.plugins.lab.view;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** Plays a match under chosen settings and opens it, and charts the studies. */
public final class LabView implements View.Standalone {

    @Override
    public String name() {
        return "lab";
    }

    @Override
    public String title() {
        return "Lab";
    }

    @Override
    public int rank() {
        return 50;
    }

    @Override
    public Node create(View.Desk desk) {
        LabSettingsForm form = new LabSettingsForm();
        PanelCard settings = new LabMatchPanel(desk, form).card();
        // The form needs the same room in any window.
        SplitPane.setResizableWithParent(settings, false);
        SplitPane both = UiFactory.splitRow(List.of(settings, new LabStudyPanel(desk, form).card()), 0.3);
        VBox root = UiFactory.styled(new VBox(UiFactory.growing(both)), "perspective", "lab");
        return UiFactory.withCss(root, LabView.class, "lab.css");
    }
}

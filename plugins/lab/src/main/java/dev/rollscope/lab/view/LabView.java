package dev.rollscope.lab.view;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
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
        SettingsForm form = new SettingsForm();
        Card settings = new MatchPanel(desk, form).card();
        // The form needs the same room in any window.
        SplitPane.setResizableWithParent(settings, false);
        SplitPane both = Nodes.across(List.of(settings, new StudyPanel(desk, form).card()), 0.3);
        VBox root = Nodes.styled(new VBox(Nodes.growing(both)), "perspective", "lab");
        return Nodes.withSheet(root, LabView.class, "lab.css");
    }
}

package dev.rollscope.lab.view;

import static java.util.Objects.requireNonNull;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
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
        SplitPane both = new SplitPane(new MatchPanel(desk, form).card(), new StudyPanel(desk, form).card());
        both.setDividerPositions(0.3);
        VBox root = Nodes.styled(new VBox(Nodes.growing(both)), "perspective", "lab");
        root.getStylesheets()
                .add(requireNonNull(LabView.class.getResource("lab.css")).toExternalForm());
        return root;
    }
}

package dev.rollscope.plugins.lab.view;

import dev.rollscope.plugins.lab.match.LabProgressListener;
import dev.rollscope.session.io.UserException;
import dev.rollscope.ui.View;
import dev.rollscope.ui.state.BackgroundJob;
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

    interface Simulation<T> {
        T run(LabProgressListener progress) throws UserException;
    }

    /** Runs a simulation as part of a job. Settings that the lab refuses are the user's mistake, not a bug. */
    static <T> T play(BackgroundJob.Run run, Simulation<T> simulation) throws UserException {
        try {
            return simulation.run(share -> {
                run.progress(share);
                return true;
            });
        } catch (IllegalArgumentException e) {
            throw new UserException(String.valueOf(e.getMessage()));
        }
    }
}

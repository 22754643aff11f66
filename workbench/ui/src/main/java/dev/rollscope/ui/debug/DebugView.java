package dev.rollscope.ui.debug;

import dev.rollscope.ui.View;
import dev.rollscope.ui.debug.panels.AttributesPanel;
import dev.rollscope.ui.debug.panels.FindingsPanel;
import dev.rollscope.ui.debug.panels.PredictionPanel;
import dev.rollscope.ui.debug.panels.RingBufferPanel;
import dev.rollscope.ui.debug.panels.statediff.StateDiffPanel;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** The developer's perspective: the verdict, then the timeline, then the details of the frame under the cursor. */
public final class DebugView implements View.OfMatch {

    @Override
    public String name() {
        return "debug";
    }

    @Override
    public String title() {
        return "Debug";
    }

    @Override
    public int rank() {
        return 0;
    }

    @Override
    public Node create(Context context) {
        SplitPane upper =
                UiFactory.splitRow(List.of(new AttributesPanel(context).card(), TimelinePanel.create(context)), 0.185);
        SplitPane both = UiFactory.splitColumn(List.of(upper, details(context)), 0.575);
        return UiFactory.styled(new VBox(6, VerdictBanner.create(context), UiFactory.growing(both)), "perspective");
    }

    /** Logs of plain lockstep have no ring and no guesses, and their room goes to the state diff. */
    private static SplitPane details(Context context) {
        return UiFactory.insertWhen(
                UiFactory.splitRow(
                        List.of(new StateDiffPanel(context).card(), new FindingsPanel(context.state()).card()), 0.68),
                context.state().document().map(RingBufferPanel::anyPeerRollsBack),
                () -> List.of(new RingBufferPanel(context).card(), new PredictionPanel(context).card()),
                0.372,
                0.56,
                0.795);
    }
}

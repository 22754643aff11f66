package dev.rollscope.ui.debug;

import dev.rollscope.ui.View;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Nodes;
import javafx.geometry.Orientation;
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
        Card attributes = new AttributesPanel(context).card();
        SplitPane upper = new SplitPane(attributes, TimelinePanel.create(context));
        upper.setDividerPositions(0.185);
        SplitPane lower = new SplitPane(
                new StateDiffPanel(context).card(),
                new RingPanel(context).card(),
                new PredictionPanel(context).card(),
                new FindingsPanel(context.state()).card());
        boolean rollsBack =
                context.state().document().get().match().peers().stream().anyMatch(RingPanel::hasRing);
        lower.setDividerPositions(rollsBack ? new double[] {0.385, 0.575, 0.81} : new double[] {0.46, 0.61, 0.78});
        SplitPane both = new SplitPane(upper, lower);
        both.setOrientation(Orientation.VERTICAL);
        both.setDividerPositions(0.575);
        return Nodes.styled(new VBox(6, new VerdictBar(context), Nodes.growing(both)), "perspective");
    }
}

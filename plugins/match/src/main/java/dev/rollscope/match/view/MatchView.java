package dev.rollscope.match.view;

import static java.util.Objects.requireNonNull;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.VBox;

/** The designer's perspective: what happened, what a player saw instead, and why. */
public final class MatchView implements View.OfMatch {
    @Override
    public String name() {
        return "match";
    }

    @Override
    public String title() {
        return "Match";
    }

    @Override
    public int rank() {
        return 10;
    }

    @Override
    public Node create(Context context) {
        VBox root = Nodes.styled(new VBox(6), "perspective");
        root.getStylesheets()
                .add(requireNonNull(MatchView.class.getResource("match.css")).toExternalForm());
        Screening screening = new Screening(context, root.sceneProperty().isNotNull());
        SplitPane upper = new SplitPane(
                column(0.58, new CastPanel(screening).card(), new NotesPanel(screening).card()),
                new MapPanel(screening).card(),
                column(0.46, new EventsPanel(screening).card(), new StepsPanel(screening).card()));
        upper.setDividerPositions(0.17, 0.69);
        SplitPane lower = new SplitPane(
                new LanesPanel(screening).card(),
                new CorrectionsPanel(screening).card(),
                new DelayPanel(screening).card());
        lower.setDividerPositions(0.535, 0.77);
        root.getChildren().addAll(new StoryBar(screening), Nodes.growing(column(0.635, upper, lower)));
        return root;
    }

    private static SplitPane column(double divider, Node top, Node bottom) {
        SplitPane split = new SplitPane(top, bottom);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(divider);
        return split;
    }
}

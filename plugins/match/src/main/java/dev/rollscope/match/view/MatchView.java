package dev.rollscope.match.view;

import dev.rollscope.ui.View;
import dev.rollscope.ui.timeline.Timeline;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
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
        VBox root = Nodes.withSheet(Nodes.styled(new VBox(6), "perspective"), MatchView.class, "match.css");
        Screening screening = new Screening(context, root.sceneProperty().isNotNull());
        NotesPanel notes = new NotesPanel(screening);
        root.addEventHandler(Timeline.RANGE_SELECTED, _ -> notes.startTyping());
        SplitPane upper = Nodes.across(
                List.of(
                        Nodes.down(List.of(new CastPanel(screening).card(), notes.card()), 0.62),
                        new MapPanel(screening).card(),
                        Nodes.down(List.of(new EventsPanel(screening).card(), new StepsPanel(screening).card()), 0.52)),
                0.17,
                0.69);
        root.getChildren()
                .addAll(
                        new StoryBar(screening).banner(),
                        Nodes.growing(Nodes.down(List.of(upper, lower(screening)), 0.635)));
        return root;
    }

    /** Until some game rewinds there are no corrections, and no delay to weigh. */
    private static SplitPane lower(Screening screening) {
        return Nodes.extended(
                new SplitPane(new LanesPanel(screening).card()),
                screening
                        .state()
                        .document()
                        .map(document -> document.match().peers().stream()
                                .anyMatch(peer -> !peer.rollbacks().all().isEmpty())),
                () -> List.of(new CorrectionsPanel(screening).card(), new DelayPanel(screening).card()),
                0.51,
                0.765);
    }
}

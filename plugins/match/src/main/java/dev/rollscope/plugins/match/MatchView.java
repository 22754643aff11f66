package dev.rollscope.plugins.match;

import dev.rollscope.plugins.match.map.GameMapPanel;
import dev.rollscope.plugins.match.panels.EntityListPanel;
import dev.rollscope.plugins.match.panels.EventExplanationPanel;
import dev.rollscope.plugins.match.panels.EventListPanel;
import dev.rollscope.plugins.match.panels.EventTimelinePanel;
import dev.rollscope.plugins.match.panels.InputDelayWhatIfPanel;
import dev.rollscope.plugins.match.panels.LargestCorrectionsPanel;
import dev.rollscope.plugins.match.panels.MatchSummaryBar;
import dev.rollscope.plugins.match.panels.UserNotesPanel;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.widget.BasicWidgetFactory;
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
        VBox root = BasicWidgetFactory.withCss(
                BasicWidgetFactory.styled(new VBox(6), "perspective"), MatchView.class, "match.css");
        MatchViewModel model =
                new MatchViewModel(context.state(), root.sceneProperty().isNotNull());
        UserNotesPanel notes = new UserNotesPanel(model, context.announce());
        root.addEventHandler(TimelinePane.RANGE_SELECTED, _ -> notes.startTyping());
        Node left = BasicWidgetFactory.splitColumn(List.of(new EntityListPanel(model).card(), notes.card()), 0.62);
        Node map = new GameMapPanel(model, context.palette()).card();
        Node right = BasicWidgetFactory.splitColumn(
                List.of(new EventListPanel(model).card(), new EventExplanationPanel(model).card()), 0.52);
        Node upper = BasicWidgetFactory.splitRow(List.of(left, map, right), 0.17, 0.69);
        Node panels = BasicWidgetFactory.splitColumn(List.of(upper, lower(model, context)), 0.635);
        root.getChildren().addAll(new MatchSummaryBar(model).banner(), BasicWidgetFactory.growing(panels));
        return root;
    }

    /** The panels for corrections and input delay appear once any peer has rolled back. */
    private static SplitPane lower(MatchViewModel model, Context context) {
        return BasicWidgetFactory.insertWhen(
                new SplitPane(new EventTimelinePanel(model).card(context)),
                model.state()
                        .document()
                        .map(document -> document.match().peers().stream()
                                .anyMatch(peer -> !peer.rollbacks().all().isEmpty())),
                () -> List.of(new LargestCorrectionsPanel(model).card(), new InputDelayWhatIfPanel(model).card()),
                0.51,
                0.765);
    }
}

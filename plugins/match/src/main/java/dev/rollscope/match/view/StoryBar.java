package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Bisection;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.story.Correction;
import dev.rollscope.match.story.Explanation;
import dev.rollscope.match.story.Incident;
import dev.rollscope.match.story.Listing;
import dev.rollscope.match.story.Moment;
import dev.rollscope.match.story.Summary;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The match in a sentence, or else the incident that is picked; and whose eyes it is seen through. */
final class StoryBar extends HBox {
    private enum Look {
        SUMMARY,
        CANCELLED,
        CORRECTED,
        PLAIN
    }

    private final Screening screening;
    private final FontIcon icon = new FontIcon();
    private final Label headline = Nodes.label("", "verdict-headline");
    private final Label detail = Nodes.label("", "verdict-detail");
    private final Button previous;
    private final Button next = Nodes.rigid(new Button("Next cancelled", new FontIcon(Feather.CHEVRON_RIGHT)));
    private final Button replay = Nodes.rigid(new Button("Replay", new FontIcon(Feather.ROTATE_CCW)));

    StoryBar(Screening screening) {
        super(8);
        this.screening = screening;
        setId("story");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        headline.setId("story-headline");
        detail.setId("story-detail");
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(Bindings.concat(headline.textProperty(), "\n", detail.textProperty()));
        whole.setWrapText(true);
        whole.setMaxWidth(800);
        List.of(headline, detail).forEach(label -> label.setTooltip(whole));
        previous = Parts.iconButton(
                "previous-cancelled", Feather.CHEVRON_LEFT, "Previous cancelled event", () -> step(-1));
        next.setId("next-cancelled");
        next.setContentDisplay(ContentDisplay.RIGHT);
        next.setOnAction(_ -> step(1));
        replay.setId("replay");
        replay.setTooltip(new Tooltip("Play the moments around it slowly"));
        SlowReplay slowly = new SlowReplay(screening);
        replay.setOnAction(_ -> screening.incident().get().ifPresent(slowly::play));
        List.of(next, replay).forEach(button -> button.setFocusTraversable(false));
        VBox words = Nodes.growing(new VBox(2, headline, detail));
        words.setPadding(new Insets(0, 0, 0, 4));
        words.setPrefWidth(0);
        getChildren().addAll(icon, words, replay, previous, next, viewerMenu());
        Nodes.onMenu(words, () -> List.of(Nodes.item("Copy", () -> Export.copy(whole.getText()))));
        Stream.of(screening.listing(), screening.explanation(), screening.names())
                .forEach(trigger -> trigger.subscribe(_ -> show()));
    }

    private MenuButton viewerMenu() {
        MatchState state = screening.state();
        MenuButton menu = Parts.menu("viewer", "", () -> {
            List<Peer> peers = state.document().get().match().peers();
            return IntStream.range(0, peers.size())
                    .mapToObj(index -> {
                        MenuItem item = Nodes.item(
                                screening.names().get().ofPeer(peers.get(index)), () -> state.focusPeer(index));
                        item.setGraphic(Nodes.peerDot(index));
                        return item;
                    })
                    .toList();
        });
        menu.getStyleClass().remove("quiet");
        menu.setMaxWidth(220);
        menu.setTooltip(new Tooltip("Whose screen the ghosts, events and corrections are from  (N)"));
        screening.names().subscribe(names -> {
            menu.setText("Seen by " + names.viewer());
            menu.setGraphic(Nodes.peerDot(state.cursor().get().peerIndex()));
        });
        return Nodes.rigid(menu);
    }

    /** From the picked one if it is among them, and else from the cursor; past the end it starts over. */
    private void step(int direction) {
        List<Moment> cancelled = screening.listing().get().cancelled();
        long frame = screening.state().cursor().get().frame();
        int picked = screening
                .incident()
                .get()
                .filter(Moment.class::isInstance)
                .map(cancelled::indexOf)
                .orElse(-1);
        int before = Bisection.countWhile(
                cancelled.size(), index -> cancelled.get(index).frame() < frame);
        int target = picked >= 0 ? picked + direction : direction > 0 ? before : before - 1;
        if (!cancelled.isEmpty()) {
            screening.pick(cancelled.get(Math.floorMod(target, cancelled.size())));
        }
    }

    private void show() {
        Listing listing = screening.listing().get();
        Optional<Explanation> explanation = screening.explanation().get();
        Summary summary = new Summary(
                listing,
                screening.names().get(),
                screening.state().document().get().analysis());
        headline.setText(explanation.map(Explanation::headline).orElseGet(summary::headline));
        detail.setText(explanation.map(Explanation::detail).orElseGet(summary::detail));
        Look look = explanation.map(told -> lookOf(told.incident())).orElse(Look.SUMMARY);
        Nodes.mark(this, Look.class, look);
        icon.setIconCode(
                switch (look) {
                    case SUMMARY -> listing.story().isWhole() ? Feather.EYE : Feather.CLOCK;
                    case CANCELLED -> Feather.SLASH;
                    case CORRECTED -> Feather.CORNER_UP_LEFT;
                    case PLAIN -> Feather.INFO;
                });
        Nodes.show(replay, explanation.isPresent());
        Stream.of(previous, next)
                .forEach(button -> Nodes.show(button, !listing.cancelled().isEmpty()));
    }

    private static Look lookOf(Incident incident) {
        return switch (incident) {
            case Correction _ -> Look.CORRECTED;
            case Moment moment ->
                switch (moment.fate()) {
                    case CANCELLED -> Look.CANCELLED;
                    case LATE, MOVED, CHANGED -> Look.CORRECTED;
                    case HAPPENED, UNCONFIRMED -> Look.PLAIN;
                };
        };
    }
}

package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.match.story.Story;
import dev.rollscope.match.world.Plane;
import dev.rollscope.match.world.Reel;
import dev.rollscope.match.world.World;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.ui.theme.Fonts;
import dev.rollscope.ui.widget.CanvasPane;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Nodes;
import dev.rollscope.ui.widget.Pen;
import dev.rollscope.ui.widget.TextFit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.kordamp.ikonli.feather.Feather;

/** The map with its choices, and what there is to say when the log cannot fill it. */
final class MapPanel {
    private final Screening screening;
    private final Framing framing;
    private final MapCanvas canvas;
    private final PositionPicker picker;
    private final Label empty = Grid.placeholder("");
    private final Label remark = Nodes.paragraph("", "muted", "caption");
    private final Label status = Nodes.label("", "muted", "small");
    private final CanvasPane legend;

    MapPanel(Screening screening) {
        this.screening = screening;
        framing = new Framing(screening);
        canvas = new MapCanvas(screening, framing);
        picker = new PositionPicker(screening);
        legend = new CanvasPane(screening.context().palette(), this::paintLegend);
    }

    Card card() {
        empty.setId("map-empty");
        empty.setMouseTransparent(true);
        empty.setMaxWidth(460);
        remark.setId("map-remark");
        status.setId("map-status");
        legend.setPrefSize(240, 20);
        legend.setMaxHeight(20);
        StackPane stage = Nodes.growing(new StackPane(canvas, empty));
        stage.setMinHeight(0);
        Button fit =
                Controls.handle("fit-map", Feather.CROSSHAIR, "Show the whole field  (double click)", canvas::showAll);
        Card card = new Card(
                "map",
                "Map",
                new VBox(picker, stage, remark),
                status,
                Nodes.spacer(),
                legend,
                Nodes.rigid(Parts.menu("map-options", "View", this::options)),
                fit);
        Stream.of(screening.reel(), screening.listing(), screening.names())
                .forEach(trigger -> trigger.subscribe(_ -> show()));
        Stream.of(screening.listing(), screening.names()).forEach(trigger -> trigger.subscribe(legend::repaint));
        Nodes.onMenu(
                canvas,
                () -> List.of(Nodes.item(
                        "Save the map as PNG…",
                        () -> Export.savePng(card, "map", screening.state().background()))));
        return card;
    }

    private void show() {
        World world = screening.world().get();
        Story story = screening.listing().get().story();
        boolean hasStates = world.match().anyHolds(Feature.STATES);
        boolean unplaced = hasStates
                && story.progress() > 0
                && framing.footprint().points().isEmpty();
        Format format = world.viewer().recording().format();
        if (!hasStates) {
            empty.setText("The map is drawn from states, and these logs hold none. "
                    + Nodes.prose(format.adviceFor(Feature.STATES)));
        } else if (unplaced) {
            empty.setText("No position was found under the usual names, such as x and y, pos or position."
                    + " Pick the attributes that hold one above, or log it in the state.");
        } else {
            empty.setText(
                    story.progress() > 0 && screening.snapshot().isEmpty()
                            ? "No state is logged near this frame."
                            : "");
        }
        picker.needed().set(unplaced);
        boolean lacksGhosts = hasStates
                && !world.hasGhosts()
                && !world.viewer().rollbacks().all().isEmpty();
        String advice = Nodes.prose(format.adviceFor(Feature.PREDICTED_STATES));
        remark.setText("No ghosts. " + advice
                + (format.isNative() ? "" : " To see them, also write a Rollscope log with a state on every pass."));
        Nodes.show(remark, lacksGhosts);
        status.setText(status());
    }

    /** Why what is drawn may not be quite what happened on this frame. */
    private String status() {
        Reel reel = screening.reel().get();
        return reel.stillAt((double) reel.frame())
                .map(still -> {
                    if (still.frame() != reel.frame()) {
                        return "nearest state: frame " + still.frame();
                    }
                    Peer source = still.outcome().source();
                    if (!source.name().equals(screening.world().get().viewer().name())) {
                        return "from the log of " + screening.names().get().ofPeer(source);
                    }
                    return still.outcome().settled() ? "" : "not confirmed";
                })
                .orElse("");
    }

    private void paintLegend(Pen pen) {
        if (framing.footprint().points().isEmpty()) {
            return;
        }
        Color muted = pen.palette().muted();
        GraphicsContext graphics = pen.graphics();
        pen.dot(muted, 6, 10, 5);
        pen.text("happened", Fonts.SMALL, muted, 16, 10);
        World world = screening.world().get();
        if (world.hasGhosts() && !world.viewer().rollbacks().all().isEmpty() && pen.width() > 130) {
            graphics.setStroke(muted);
            graphics.setLineDashes(2, 3.2);
            graphics.strokeOval(80.5, 5, 10, 10);
            graphics.setLineDashes();
            String words = "as " + screening.names().get().viewer() + " saw it";
            pen.text(TextFit.start(words, Fonts.SMALL, pen.width() - 98), Fonts.SMALL, muted, 96, 10);
        }
    }

    private List<MenuItem> options() {
        Choices choices = screening.choices();
        List<MenuItem> items = new ArrayList<>();
        if (!framing.footprint().isFlat() || framing.plane() != Plane.XY) {
            for (Plane plane : Plane.values()) {
                items.add(Parts.check(
                        "Plane of " + plane.acrossName() + " and " + plane.alongName(),
                        framing.plane() == plane,
                        () -> choices.choosePlane(plane)));
            }
            items.add(new SeparatorMenuItem());
        }
        boolean upward = framing.upward();
        items.add(Parts.check(framing.plane().alongName() + " points up", upward, () -> choices.chooseUpward(!upward)));
        items.add(new SeparatorMenuItem());
        items.add(Nodes.item("Pick a position by hand…", () -> picker.asked().set(true)));
        choices.positions()
                .forEach(picked -> items.add(Nodes.item(
                        "Forget the position " + picked.describe(),
                        () -> screening
                                .state()
                                .history()
                                .edit("forgetting the position", () -> choices.forgetPosition(picked)))));
        return items;
    }
}

package dev.rollscope.match.view;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.match.story.Clock;
import dev.rollscope.match.story.Correction;
import dev.rollscope.match.story.Explainer;
import dev.rollscope.match.story.Story;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Grid;
import dev.rollscope.ui.widget.Meter;
import dev.rollscope.ui.widget.Nodes;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.controlsfx.control.SegmentedButton;

/** The furthest jumps on the viewer's screen or, where the log cannot show those, the longest rewinds. */
final class CorrectionsPanel {
    private static final int LISTED = 200;

    private enum Scope {
        PLAYERS,
        ALL
    }

    private record Entry(int rank, Rollback rollback, Optional<Correction> correction, double share) {
        long frame() {
            return rollback.frames().last();
        }
    }

    private final Screening screening;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.PLAYERS);
    private final SegmentedButton switcher = Nodes.switcher(scope, option -> option == Scope.ALL ? "All" : "Players");
    private final ListView<Entry> list = Grid.list("correction-list", this::cell, (entry, _) -> open(entry));
    private final Label placeholder = Grid.placeholder("");
    private final Label caption = Nodes.paragraph("", "muted", "caption");

    CorrectionsPanel(Screening screening) {
        this.screening = screening;
    }

    Card card() {
        list.setPlaceholder(placeholder);
        caption.setId("correction-caption");
        screening.listing().subscribe(_ -> show());
        scope.subscribe(_ -> show());
        screening.names().subscribe(_ -> list.refresh());
        screening.incident().subscribe(picked -> {
            if (picked.filter(Correction.class::isInstance).isEmpty()) {
                list.getSelectionModel().clearSelection();
            }
        });
        Export.offerCopy(
                list,
                () -> Export.headed(
                        List.of("rank", "what", "time", "size"),
                        list.getItems().stream().map(this::cells)));
        return new Card("corrections", "Largest corrections", new VBox(Nodes.growing(list), caption), switcher);
    }

    private void open(Entry entry) {
        entry.correction()
                .ifPresentOrElse(screening::pick, () -> screening.state().goTo(entry.frame()));
    }

    private void show() {
        Story story = screening.listing().get().story();
        List<Rollback> rollbacks = story.world().viewer().rollbacks().all();
        boolean measurable =
                story.world().hasGhosts() && !story.footprint().points().isEmpty();
        boolean anyAvatar = story.corrections().stream()
                .anyMatch(correction -> correction.who().avatar());
        Nodes.show(switcher, anyAvatar);
        Grid.update(
                list.getItems(),
                measurable
                        ? jumps(story, anyAvatar && scope.get() == Scope.PLAYERS)
                        : rewinds(story.world().viewer()));
        placeholder.setText(
                rollbacks.isEmpty()
                        ? "The log shows no rewind."
                        : story.isWhole() ? "No jump was found in the logged states." : "Reading…");
        if (!measurable) {
            caption.setText("Ranked by time rewound: the log lacks the positions seen before each.");
        } else if (story.isWhole() && story.measured() < rollbacks.size()) {
            caption.setText("Jumps in the game’s units. " + Words.number(story.measured()) + " of "
                    + Words.count(rollbacks.size(), "rewind") + " have the states to measure them.");
        } else {
            caption.setText("How far it jumped, in the game’s units.");
        }
        Nodes.show(caption, !rollbacks.isEmpty());
    }

    private static List<Entry> jumps(Story story, boolean avatarsOnly) {
        List<Correction> top = story.corrections().stream()
                .filter(correction -> correction.who().avatar() || !avatarsOnly)
                .limit(LISTED)
                .toList();
        return IntStream.range(0, top.size())
                .mapToObj(rank -> new Entry(
                        rank + 1,
                        top.get(rank).rollback(),
                        Optional.of(top.get(rank)),
                        top.get(rank).distance() / top.getFirst().distance()))
                .toList();
    }

    private static List<Entry> rewinds(Peer viewer) {
        List<Rollback> top = viewer.rollbacks().all().stream()
                .sorted(Comparator.comparingLong(Rollback::depth).reversed())
                .limit(LISTED)
                .toList();
        return IntStream.range(0, top.size())
                .mapToObj(rank -> new Entry(
                        rank + 1,
                        top.get(rank),
                        Optional.empty(),
                        (double) top.get(rank).depth() / (double) top.getFirst().depth()))
                .toList();
    }

    private List<String> cells(Entry entry) {
        Clock clock = screening.clock();
        return List.of(
                Integer.toString(entry.rank),
                entry.correction
                        .map(correction -> screening.names().get().of(correction.who()))
                        .orElse("rewind"),
                clock.at(entry.frame()),
                entry.correction
                        .map(correction -> Explainer.distance(correction.distance()))
                        .orElseGet(() -> clock.span(entry.rollback.depth())));
    }

    private Grid.Cell<Entry> cell() {
        List<Label> labels = List.of(
                Parts.fixed(22, Pos.CENTER_RIGHT, "muted", "small"),
                Parts.elastic(),
                Nodes.rigid(Nodes.label("", "muted", "code")),
                Parts.fixed(54, Pos.CENTER_RIGHT));
        Circle dot = new Circle(4);
        Meter meter = new Meter(36);
        meter.prefWidthProperty()
                .bind(list.widthProperty().map(width -> Math.clamp(width.doubleValue() / 2 - 125, 0, 90)));
        HBox row = Nodes.row(6, labels.get(0), dot, labels.get(1), labels.get(2), meter, labels.get(3));
        return new Grid.Cell<>(row, entry -> {
            List<String> cells = cells(entry);
            IntStream.range(0, cells.size())
                    .forEach(column -> labels.get(column).setText(cells.get(column)));
            Parts.color(
                    dot,
                    screening,
                    entry.correction.map(correction -> correction.who().player()));
            meter.show(entry.share, "-rs-warning");
        });
    }
}

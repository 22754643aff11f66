package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.viewmodel.MatchPanelControls;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.DenseTable;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.UiExporter;
import dev.rollscope.ui.widget.UiFactory;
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
public final class LargestCorrectionsPanel {
    private static final int LISTED = 200;

    private enum Scope {
        PLAYERS,
        ALL
    }

    private record Entry(int rank, Rollback rollback, Optional<PositionCorrection> correction, double share) {
        long frame() {
            return rollback.frames().last();
        }
    }

    private final MatchViewModel model;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.PLAYERS);
    private final SegmentedButton switcher =
            UiFactory.switcher(scope, option -> option == Scope.ALL ? "All" : "Players");
    private final ListView<Entry> list = DenseTable.list("correction-list", this::cell, (entry, _) -> open(entry));
    private final Label placeholder = DenseTable.placeholder("");
    private final Label caption = UiFactory.paragraph("", "muted", "caption");

    public LargestCorrectionsPanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        list.setPlaceholder(placeholder);
        caption.setId("correction-caption");
        model.events().subscribe(_ -> show());
        scope.subscribe(_ -> show());
        model.names().subscribe(_ -> list.refresh());
        model.selection().subscribe(picked -> {
            if (picked.filter(PositionCorrection.class::isInstance).isEmpty()) {
                list.getSelectionModel().clearSelection();
            }
        });
        UiExporter.offerCopy(
                list,
                () -> UiExporter.withHeader(
                        List.of("rank", "what", "time", "size"),
                        list.getItems().stream().map(this::cells)));
        return new PanelCard(
                "corrections", "Largest corrections", new VBox(UiFactory.growing(list), caption), switcher);
    }

    private void open(Entry entry) {
        entry.correction().ifPresentOrElse(model::select, () -> model.state().goTo(entry.frame()));
    }

    private void show() {
        EventScanResult scan = model.events().get().scan();
        List<Rollback> rollbacks = scan.world().viewer().rollbacks().all();
        boolean measurable =
                scan.world().hasPredictedStates() && !scan.playArea().points().isEmpty();
        boolean anyAvatar = scan.corrections().stream()
                .anyMatch(correction -> correction.identity().avatar());
        UiFactory.show(switcher, anyAvatar);
        DenseTable.update(
                list.getItems(),
                measurable
                        ? jumps(scan, anyAvatar && scope.get() == Scope.PLAYERS)
                        : deepestRollbacks(scan.world().viewer()));
        placeholder.setText(
                rollbacks.isEmpty()
                        ? "The log shows no rewind."
                        : scan.isComplete() ? "No jump was found in the logged states." : "Reading…");
        if (!measurable) {
            caption.setText("Ranked by time rewound: the log lacks the positions seen before each.");
        } else if (scan.isComplete() && scan.measured() < rollbacks.size()) {
            caption.setText("Jumps in the game’s units. " + NumberFormatter.whole(scan.measured()) + " of "
                    + Wording.count(rollbacks.size(), "rewind") + " have the states to measure them.");
        } else {
            caption.setText("How far it jumped, in the game’s units.");
        }
        UiFactory.show(caption, !rollbacks.isEmpty());
    }

    private static List<Entry> jumps(EventScanResult scan, boolean avatarsOnly) {
        List<PositionCorrection> top = scan.corrections().stream()
                .filter(correction -> correction.identity().avatar() || !avatarsOnly)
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

    private static List<Entry> deepestRollbacks(Peer viewer) {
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
        MatchTimeFormatter clock = model.clock();
        return List.of(
                Integer.toString(entry.rank),
                entry.correction
                        .map(correction -> model.names().get().of(correction.identity()))
                        .orElse("rewind"),
                clock.at(entry.frame()),
                entry.correction
                        .map(correction -> EventExplainer.distance(correction.distance()))
                        .orElseGet(() -> clock.span(entry.rollback.depth())));
    }

    private DenseTable.Cell<Entry> cell() {
        List<Label> labels = List.of(
                MatchPanelControls.fixed(22, Pos.CENTER_RIGHT, "muted", "small"),
                MatchPanelControls.elastic(),
                UiFactory.rigid(UiFactory.label("", "muted", "code")),
                MatchPanelControls.fixed(54, Pos.CENTER_RIGHT));
        Circle dot = new Circle(4);
        PercentBar bar = new PercentBar(36);
        bar.prefWidthProperty()
                .bind(list.widthProperty().map(width -> Math.clamp(width.doubleValue() / 2 - 125, 0, 90)));
        HBox row = UiFactory.row(6, labels.get(0), dot, labels.get(1), labels.get(2), bar, labels.get(3));
        return new DenseTable.Cell<>(row, entry -> {
            List<String> cells = cells(entry);
            IntStream.range(0, cells.size())
                    .forEach(column -> labels.get(column).setText(cells.get(column)));
            MatchPanelControls.color(
                    dot,
                    model,
                    entry.correction.map(correction -> correction.identity().player()));
            bar.show(entry.share, "-rs-warning");
        });
    }
}

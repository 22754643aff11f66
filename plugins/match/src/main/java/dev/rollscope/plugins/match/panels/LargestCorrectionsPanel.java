package dev.rollscope.plugins.match.panels;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.explain.EventExplainer;
import dev.rollscope.plugins.match.explain.MatchTimeFormatter;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.viewmodel.MatchPanelWidgets;
import dev.rollscope.plugins.match.viewmodel.MatchViewModel;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.CompactTableViewFactory;
import dev.rollscope.ui.widget.PanelCard;
import dev.rollscope.ui.widget.PercentBar;
import dev.rollscope.ui.widget.ScreenContentExporter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.controlsfx.control.SegmentedButton;

/** Ranks the position corrections or, if the log lacks the positions to measure them, the deepest rollbacks. */
public final class LargestCorrectionsPanel {
    private static final int LISTED = 200;

    private enum Scope {
        PLAYERS,
        ALL
    }

    /** {@code size} is the distance of the correction, or else the depth of the rollback. */
    private record Entry(long frame, double size, Optional<PositionCorrection> correction) {}

    private record Ranked(int rank, Entry entry, double share) {}

    private final MatchViewModel model;
    private final ObjectProperty<Scope> scope = new SimpleObjectProperty<>(Scope.PLAYERS);
    private final SegmentedButton switcher = BasicWidgetFactory.switcher(scope);
    private final ListView<Ranked> list =
            CompactTableViewFactory.list("correction-list", this::cell, (row, _) -> open(row.entry));
    private final Label placeholder = CompactTableViewFactory.placeholder("");
    private final Label caption = BasicWidgetFactory.paragraph("", "muted", "caption");

    public LargestCorrectionsPanel(MatchViewModel model) {
        this.model = model;
    }

    public PanelCard card() {
        list.setPlaceholder(placeholder);
        caption.setId("correction-caption");
        MatchViewModel.onChange(this::show, model.events(), scope);
        model.names().subscribe(_ -> list.refresh());
        model.selection().subscribe(selected -> {
            if (selected.filter(PositionCorrection.class::isInstance).isEmpty()) {
                list.getSelectionModel().clearSelection();
            }
        });
        ScreenContentExporter.offerCopy(list, List.of("rank", "what", "time", "size"), list.getItems(), this::cells);
        return new PanelCard(
                "corrections", "Largest corrections", new VBox(BasicWidgetFactory.growing(list), caption), switcher);
    }

    private void open(Entry entry) {
        entry.correction().ifPresentOrElse(model::select, () -> model.state().goTo(entry.frame()));
    }

    private void show() {
        EventScanResult scan = model.scan();
        List<Rollback> rollbacks = scan.world().rollbacks();
        boolean measurable =
                scan.world().hasPredictedStates() && !scan.playArea().isEmpty();
        boolean anyAvatar = scan.corrections().stream()
                .anyMatch(correction -> correction.identity().avatar());
        BasicWidgetFactory.show(switcher, anyAvatar);
        boolean avatarsOnly = anyAvatar && scope.get() == Scope.PLAYERS;
        Stream<Entry> entries = measurable
                ? scan.corrections().stream()
                        .filter(jump -> jump.identity().avatar() || !avatarsOnly)
                        .map(jump -> new Entry(jump.frame(), jump.distance(), Optional.of(jump)))
                : rollbacks.stream()
                        .sorted(Comparator.comparingLong(Rollback::depth).reversed())
                        .map(each -> new Entry(each.frames().last(), (double) each.depth(), Optional.empty()));
        List<Entry> top = entries.limit(LISTED).toList();
        Stream<Ranked> ranked = IntStream.range(0, top.size())
                .mapToObj(at -> new Ranked(at + 1, top.get(at), top.get(at).size / top.getFirst().size));
        CompactTableViewFactory.update(list.getItems(), ranked.toList());
        String none = scan.isComplete() ? "No jump was found in the logged states." : "Reading…";
        placeholder.setText(rollbacks.isEmpty() ? "The log shows no rollback." : none);
        if (!measurable) {
            caption.setText("Ranked by rollback depth, since the log has no predicted positions.");
        } else if (scan.isComplete() && scan.measured() < rollbacks.size()) {
            caption.setText("Jumps in the game’s units. " + NumberFormatter.whole(scan.measured()) + " of "
                    + MessagePhrases.count(rollbacks.size(), "rollback") + " have the states to measure them.");
        } else {
            caption.setText("How far it jumped, in the game’s units.");
        }
        BasicWidgetFactory.show(caption, !rollbacks.isEmpty());
    }

    private List<String> cells(Ranked row) {
        Optional<EntityIdentity> jumped = row.entry.correction.map(PositionCorrection::identity);
        String what = jumped.map(model.names().get()::of).orElse("rollback");
        MatchTimeFormatter clock = model.clock();
        String size = jumped.isPresent() ? EventExplainer.distance(row.entry.size) : clock.span((long) row.entry.size);
        return List.of(Integer.toString(row.rank), what, clock.at(row.entry.frame), size);
    }

    private CompactTableViewFactory.Cell<Ranked> cell() {
        List<Label> labels = List.of(
                MatchPanelWidgets.fixed(22, Pos.CENTER_RIGHT, "muted", "small"),
                MatchPanelWidgets.elastic(),
                BasicWidgetFactory.rigid(BasicWidgetFactory.label("", "muted", "code")),
                MatchPanelWidgets.fixed(54, Pos.CENTER_RIGHT));
        Circle dot = new Circle(4);
        PercentBar bar = new PercentBar(36);
        bar.prefWidthProperty()
                .bind(list.widthProperty().map(width -> Math.clamp(width.doubleValue() / 2 - 125, 0, 90)));
        HBox row = BasicWidgetFactory.row(6, labels.get(0), dot, labels.get(1), labels.get(2), bar, labels.get(3));
        return new CompactTableViewFactory.Cell<>(row, ranked -> {
            MatchPanelWidgets.fill(labels, cells(ranked));
            Optional<EntityIdentity> jumped = ranked.entry.correction.map(PositionCorrection::identity);
            MatchPanelWidgets.color(dot, model, jumped.map(EntityIdentity::player));
            bar.show(ranked.share, "-rs-warning");
        });
    }
}

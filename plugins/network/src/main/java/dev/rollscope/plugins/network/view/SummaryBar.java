package dev.rollscope.plugins.network.view;

import dev.rollscope.ui.widget.Export;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.SegmentedButton;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The switch between the pages, with the gist of the one in front. */
final class SummaryBar extends HBox {
    private final NetworkState state;
    private final FontIcon icon = new FontIcon();
    private final Label headline = Nodes.label("", "verdict-headline");
    private final Label detail = Nodes.label("", "verdict-detail");
    private final Button goThere = Nodes.rigid(new Button());

    SummaryBar(NetworkState state) {
        super(12);
        this.state = state;
        setId("network-summary");
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        Tooltip whole = new Tooltip();
        whole.textProperty().bind(headline.textProperty().concat("\n").concat(detail.textProperty()));
        whole.setWrapText(true);
        whole.setMaxWidth(800);
        List.of(headline, detail).forEach(label -> label.setTooltip(whole));
        goThere.setFocusTraversable(false);
        SegmentedButton pages = Nodes.switcher(
                state.page, page -> page == NetworkState.Page.PACKETS ? "Packets" : "Replicated attributes");
        getChildren().addAll(icon, Nodes.growing(new VBox(2, headline, detail)), goThere, pages);
        Nodes.onMenu(this, () -> List.of(Nodes.item("Copy", () -> Export.copy(whole.getText()))));
        state.page.subscribe(this::show);
        state.survey.subscribe(_ -> show());
    }

    private void show() {
        boolean packets = state.page.get() == NetworkState.Page.PACKETS;
        Optional<Survey> survey = state.survey.get();
        Summary summary =
                survey.map(packets ? Summary::ofPackets : Summary::ofAttributes).orElse(Summary.WAITING);
        headline.setText(summary.headline());
        detail.setText(summary.detail());
        Nodes.mark(this, Summary.Look.class, summary.look());
        icon.setIconCode(
                switch (summary.look()) {
                    case PLAIN -> packets ? Feather.ACTIVITY : Feather.INFO;
                    case GOOD -> Feather.CHECK_CIRCLE;
                    case BAD -> Feather.ALERT_CIRCLE;
                });
        Nodes.show(goThere, false);
        if (packets) {
            survey.flatMap(shown -> shown.bursts.stream().findFirst())
                    .ifPresent(burst -> offer("Go to the burst", () -> state.show(burst)));
        } else if (summary.look() == Summary.Look.BAD) {
            survey.map(shown -> shown.replication.faults().getFirst())
                    .ifPresent(fault -> offer("Go to frame " + fault.frame(), () -> state.show(fault)));
        }
    }

    private void offer(String text, Runnable action) {
        goThere.setText(text);
        goThere.setOnAction(_ -> action.run());
        Nodes.show(goThere, true);
    }
}

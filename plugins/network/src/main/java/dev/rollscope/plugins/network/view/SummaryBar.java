package dev.rollscope.plugins.network.view;

import dev.rollscope.ui.widget.Banner;
import dev.rollscope.ui.widget.Controls;
import dev.rollscope.ui.widget.Nodes;
import java.util.Optional;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The switch between the pages, with the gist of the one in front. */
final class SummaryBar {
    private final NetworkState state;
    private final Banner banner = new Banner("network-summary");
    private final Button goThere = Controls.button("", () -> {});

    SummaryBar(NetworkState state) {
        this.state = state;
    }

    Banner banner() {
        banner.getChildren()
                .addAll(
                        goThere,
                        Nodes.switcher(
                                state.page,
                                page -> page == NetworkState.Page.PACKETS ? "Packets" : "Replicated attributes"));
        state.page.subscribe(this::show);
        state.survey.subscribe(_ -> show());
        return banner;
    }

    private void show() {
        boolean packets = state.page.get() == NetworkState.Page.PACKETS;
        Optional<Survey> survey = state.survey.get();
        Summary summary =
                survey.map(packets ? Summary::ofPackets : Summary::ofAttributes).orElse(Summary.WAITING);
        Feather icon = switch (summary.mood()) {
            case PLAIN -> packets ? Feather.ACTIVITY : Feather.INFO;
            case GOOD -> Feather.CHECK_CIRCLE;
            case WARNING, BAD -> Feather.ALERT_CIRCLE;
        };
        banner.show(summary.mood(), icon, summary.headline(), summary.detail());
        Nodes.show(goThere, false);
        if (packets) {
            survey.flatMap(shown -> shown.bursts.stream().findFirst())
                    .ifPresent(burst -> offer("Go to the burst", () -> state.show(burst)));
        } else if (summary.mood() == Banner.Mood.BAD) {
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

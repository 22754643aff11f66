package dev.rollscope.plugins.network.view;

import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkPageSummary;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import dev.rollscope.ui.widget.UiFactory;
import java.util.Optional;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;

/** The switch between the pages, with the gist of the one in front. */
final class NetworkSummaryBanner {
    private final NetworkViewModel state;
    private final HeadlineBanner banner = new HeadlineBanner("network-summary");
    private final Button goThere = ButtonFactory.button("", () -> {});

    NetworkSummaryBanner(NetworkViewModel state) {
        this.state = state;
    }

    HeadlineBanner banner() {
        banner.getChildren()
                .addAll(
                        goThere,
                        UiFactory.switcher(
                                state.page,
                                page -> page == NetworkViewModel.Page.PACKETS ? "Packets" : "Replicated attributes"));
        state.page.subscribe(this::show);
        state.analysis.subscribe(_ -> show());
        return banner;
    }

    private void show() {
        boolean packets = state.page.get() == NetworkViewModel.Page.PACKETS;
        Optional<NetworkAnalysis> survey = state.analysis.get();
        NetworkPageSummary summary = survey.map(
                        packets ? NetworkPageSummary::ofPackets : NetworkPageSummary::ofAttributes)
                .orElse(NetworkPageSummary.WAITING);
        Feather icon = switch (summary.mood()) {
            case PLAIN -> packets ? Feather.ACTIVITY : Feather.INFO;
            case GOOD -> Feather.CHECK_CIRCLE;
            case WARNING, BAD -> Feather.ALERT_CIRCLE;
        };
        banner.show(summary.mood(), icon, summary.headline(), summary.detail());
        UiFactory.show(goThere, false);
        if (packets) {
            survey.flatMap(shown -> shown.bursts.stream().findFirst())
                    .ifPresent(burst -> offer("Go to the burst", () -> state.show(burst)));
        } else if (summary.mood() == HeadlineBanner.Status.BAD) {
            survey.map(shown -> shown.replication.faults().getFirst())
                    .ifPresent(fault -> offer("Go to frame " + fault.frame(), () -> state.show(fault)));
        }
    }

    private void offer(String text, Runnable action) {
        goThere.setText(text);
        goThere.setOnAction(_ -> action.run());
        UiFactory.show(goThere, true);
    }
}

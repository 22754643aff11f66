package dev.rollscope.plugins.network.view;

import dev.rollscope.plugins.network.view.attributes.ReplicationPage;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkPageSummary;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.NetworkViewModel.Page;
import dev.rollscope.plugins.network.view.packets.PacketsPage;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.BasicWidgetFactory;
import dev.rollscope.ui.widget.ButtonFactory;
import dev.rollscope.ui.widget.HeadlineBanner;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Network perspective: a page for packets and one for replicated attributes, under a summary of the one in front. */
public final class NetworkView implements View.OfMatch {
    @Override
    public String name() {
        return "network";
    }

    @Override
    public String title() {
        return "Network";
    }

    @Override
    public int rank() {
        return 30;
    }

    @Override
    public Node create(Context context) {
        NetworkViewModel model = new NetworkViewModel(context.state());
        Node packets = PacketsPage.create(context, model);
        Node attributes = ReplicationPage.create(context, model);
        packets.visibleProperty().bind(model.page.isEqualTo(Page.PACKETS));
        attributes.visibleProperty().bind(model.page.isEqualTo(Page.ATTRIBUTES));
        VBox root = new VBox(6, banner(model), BasicWidgetFactory.growing(new StackPane(packets, attributes)));
        return BasicWidgetFactory.withCss(
                BasicWidgetFactory.styled(root, "perspective"), NetworkView.class, "network.css");
    }

    private static Node banner(NetworkViewModel model) {
        HeadlineBanner banner = new HeadlineBanner("network-summary");
        Button goThere = ButtonFactory.button("", () -> {});
        goThere.setId("network-go-there");
        Node pages = BasicWidgetFactory.switcher(
                model.page, page -> page == Page.PACKETS ? "Packets" : "Replicated attributes");
        banner.getChildren().addAll(goThere, pages);
        Runnable refresh = () -> {
            boolean packets = model.page.get() == Page.PACKETS;
            Optional<NetworkAnalysis> analysis = model.analysis.get();
            NetworkPageSummary summary = analysis.map(
                            packets ? NetworkPageSummary::ofPackets : NetworkPageSummary::ofAttributes)
                    .orElse(NetworkPageSummary.WAITING);
            Feather icon = switch (summary.status()) {
                case PLAIN -> packets ? Feather.ACTIVITY : Feather.INFO;
                case GOOD -> Feather.CHECK_CIRCLE;
                case WARNING, BAD -> Feather.ALERT_CIRCLE;
            };
            banner.show(summary.status(), icon, summary.headline(), summary.detail());
            BasicWidgetFactory.show(goThere, false);
            if (packets) {
                analysis.flatMap(shown -> shown.bursts.stream().findFirst())
                        .ifPresent(burst -> offer(goThere, "Go to the burst", () -> model.show(burst)));
            } else if (summary.status() == HeadlineBanner.Status.BAD) {
                analysis.map(shown -> shown.replication.faults().getFirst())
                        .ifPresent(fault -> offer(goThere, "Go to frame " + fault.frame(), () -> model.show(fault)));
            }
        };
        model.page.subscribe(refresh);
        model.analysis.subscribe(_ -> refresh.run());
        return banner;
    }

    private static void offer(Button button, String text, Runnable action) {
        button.setText(text);
        button.setOnAction(_ -> action.run());
        BasicWidgetFactory.show(button, true);
    }
}

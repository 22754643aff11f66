package dev.rollscope.plugins.network.view;

import dev.rollscope.plugins.network.view.attributes.AttributeUpdatesPanel;
import dev.rollscope.plugins.network.view.attributes.ReplicatedAttributeList;
import dev.rollscope.plugins.network.view.attributes.ReplicationLagPanel;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.packets.LinkStatisticsPanel;
import dev.rollscope.plugins.network.view.packets.WallClockPanel;
import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.UiFactory;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The perspective on packets and on replicated attributes, which have a page each. */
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
        NetworkViewModel state = new NetworkViewModel(context);
        Node packets = UiFactory.splitColumn(
                List.of(
                        NetworkTimelinePanels.ofPackets(state),
                        UiFactory.splitRow(
                                List.of(
                                        LinkStatisticsPanel.create(state),
                                        new WallClockPanel(state).card(),
                                        NetworkFindingsPanels.ofBursts(state)),
                                0.295,
                                0.78)),
                0.56);
        Node attributes = UiFactory.splitColumn(
                List.of(
                        UiFactory.splitRow(
                                List.of(
                                        new ReplicatedAttributeList(state).card(),
                                        NetworkTimelinePanels.ofAttribute(state)),
                                0.22),
                        UiFactory.splitRow(
                                List.of(
                                        new AttributeUpdatesPanel(state).card(),
                                        ReplicationLagPanel.create(state),
                                        NetworkFindingsPanels.ofFaults(state)),
                                0.39,
                                0.72)),
                0.6);
        state.page.subscribe(page -> {
            packets.setVisible(page == NetworkViewModel.Page.PACKETS);
            attributes.setVisible(page == NetworkViewModel.Page.ATTRIBUTES);
        });
        VBox root = UiFactory.styled(
                new VBox(
                        6,
                        new NetworkSummaryBanner(state).banner(),
                        UiFactory.growing(new StackPane(packets, attributes))),
                "perspective");
        return UiFactory.withCss(root, NetworkView.class, "network.css");
    }
}

package dev.rollscope.plugins.network.view;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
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
        NetworkState state = new NetworkState(context);
        Node packets = Nodes.down(
                List.of(
                        Timelines.ofPackets(state),
                        Nodes.across(
                                List.of(
                                        LinksPanel.create(state),
                                        new ClockPanel(state).card(),
                                        Entries.ofBursts(state)),
                                0.295,
                                0.78)),
                0.56);
        Node attributes = Nodes.down(
                List.of(
                        Nodes.across(List.of(new AttributeList(state).card(), Timelines.ofAttribute(state)), 0.22),
                        Nodes.across(
                                List.of(
                                        new UpdatesPanel(state).card(),
                                        LagPanel.create(state),
                                        Entries.ofFaults(state)),
                                0.39,
                                0.72)),
                0.6);
        state.page.subscribe(page -> {
            packets.setVisible(page == NetworkState.Page.PACKETS);
            attributes.setVisible(page == NetworkState.Page.ATTRIBUTES);
        });
        VBox root = Nodes.styled(
                new VBox(6, new SummaryBar(state).banner(), Nodes.growing(new StackPane(packets, attributes))),
                "perspective");
        return Nodes.withSheet(root, NetworkView.class, "network.css");
    }
}

package dev.rollscope.plugins.network.view;

import static java.util.Objects.requireNonNull;

import dev.rollscope.ui.View;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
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
        Node packets = split(
                Orientation.VERTICAL,
                List.of(0.56),
                Timelines.ofPackets(state),
                split(
                        Orientation.HORIZONTAL,
                        List.of(0.295, 0.78),
                        LinksPanel.create(state),
                        new ClockPanel(state).card(),
                        Entries.ofBursts(state)));
        Node attributes = split(
                Orientation.VERTICAL,
                List.of(0.6),
                split(
                        Orientation.HORIZONTAL,
                        List.of(0.22),
                        new AttributeList(state).card(),
                        Timelines.ofAttribute(state)),
                split(
                        Orientation.HORIZONTAL,
                        List.of(0.39, 0.72),
                        new UpdatesPanel(state).card(),
                        LagPanel.create(state),
                        Entries.ofFaults(state)));
        state.page.subscribe(page -> {
            packets.setVisible(page == NetworkState.Page.PACKETS);
            attributes.setVisible(page == NetworkState.Page.ATTRIBUTES);
        });
        VBox root = Nodes.styled(
                new VBox(6, new SummaryBar(state), Nodes.growing(new StackPane(packets, attributes))), "perspective");
        root.getStylesheets()
                .add(requireNonNull(NetworkView.class.getResource("network.css"))
                        .toExternalForm());
        return root;
    }

    private static SplitPane split(Orientation orientation, List<Double> dividers, Node... items) {
        SplitPane split = new SplitPane(items);
        split.setOrientation(orientation);
        split.setDividerPositions(
                dividers.stream().mapToDouble(Double::doubleValue).toArray());
        return split;
    }
}

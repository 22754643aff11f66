package dev.rollscope.plugins.network.view;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.network.packets.PacketTraffic;
import dev.rollscope.plugins.network.replication.check.ReplicationReport;
import dev.rollscope.plugins.network.view.attributes.AttributeHeadingTrack;
import dev.rollscope.plugins.network.view.attributes.PeerReplicationTrack;
import dev.rollscope.plugins.network.view.attributes.UpdateBatchTrack;
import dev.rollscope.plugins.network.view.model.NetworkAnalysis;
import dev.rollscope.plugins.network.view.model.NetworkGlyphPainter;
import dev.rollscope.plugins.network.view.model.NetworkViewModel;
import dev.rollscope.plugins.network.view.model.ReplicationHistory;
import dev.rollscope.plugins.network.view.packets.ConnectionMetricTrack;
import dev.rollscope.plugins.network.view.packets.PacketChannelTrack;
import dev.rollscope.ui.chart.CanvasPen;
import dev.rollscope.ui.chart.ChartLegend;
import dev.rollscope.ui.theme.ColorPalette;
import dev.rollscope.ui.timeline.TimelinePane;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.timeline.debug.PeerRollbackTrack;
import dev.rollscope.ui.track.HintTrack;
import dev.rollscope.ui.track.TimelineTrack;
import dev.rollscope.ui.track.TrackSource;
import dev.rollscope.ui.widget.PanelCard;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.Observable;

/** The two timelines. The one on the page behind has no tracks, so that it costs nothing. */
final class NetworkTimelinePanels {
    private NetworkTimelinePanels() {}

    static PanelCard ofPackets(NetworkViewModel state) {
        TrackSource source = () -> state.analysis
                .get()
                .filter(_ -> state.page.get() == NetworkViewModel.Page.PACKETS)
                .map(NetworkTimelinePanels::packetTracks)
                .orElse(List.of());
        PanelCard card = card(state, source, "Packets and rollbacks", pen -> {
            ColorPalette palette = pen.palette();
            Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
            keys.put("rollback", x -> pen.box(palette.tint(palette.warning(), 0.28), palette.warning(), x, 5, 9, 10));
            keys.put("bytes", x -> pen.fill(palette.tint(palette.muted(), 0.5), x, 9, 9, 6));
            keys.put("lost", x -> NetworkGlyphPainter.cross(pen, palette.bad(), x + 5, 10, 3));
            keys.put("late", x -> pen.triangle(palette.warning(), x + 5, 13, Math.PI / 2, 7));
            keys.put("duplicate", x -> PacketChannelTrack.duplicate(pen, x, 9, 9));
            return keys;
        });
        card.setId("packet-timeline");
        return card;
    }

    static PanelCard ofAttribute(NetworkViewModel state) {
        TrackSource source = new TrackSource() {
            private Optional<ReplicationHistory> story() {
                return state.history.get().filter(_ -> state.page.get() == NetworkViewModel.Page.ATTRIBUTES);
            }

            @Override
            public List<TimelineTrack> fixed() {
                return story().map(history -> List.<TimelineTrack>of(
                                new UpdateBatchTrack(history.analysis().batches),
                                new AttributeHeadingTrack(history.attribute())))
                        .orElse(List.of());
            }

            @Override
            public List<TimelineTrack> scrolling() {
                return story().map(NetworkTimelinePanels::strandTracks)
                        .orElse(List.of(new HintTrack("Attributes", ReplicationReport.ADVICE)));
            }
        };
        PanelCard card = card(state, source, "Replication", pen -> {
            ColorPalette palette = pen.palette();
            Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
            keys.put("lag", x -> pen.fill(palette.muted(), x, 10, 10, 1));
            keys.put("full sync", x -> PeerReplicationTrack.fullSync(pen, x + 5, 4, 12));
            keys.put("superseded or unknown", x -> NetworkGlyphPainter.ring(pen, palette.muted(), x + 5, 10));
            keys.put("finding", x -> NetworkGlyphPainter.cross(pen, palette.bad(), x + 5, 10, 3));
            return keys;
        });
        card.setId("attribute-timeline");
        return card;
    }

    private static PanelCard card(
            NetworkViewModel state,
            TrackSource source,
            String title,
            Function<CanvasPen, Map<String, DoubleConsumer>> keys) {
        TimelinePane timeline = new TimelinePane(state.context, source);
        Stream.<Observable>of(state.analysis, state.history, state.page)
                .forEach(trigger -> trigger.subscribe(timeline::arrange));
        state.onReveal(peer -> timeline.scrollTo(track -> track instanceof PeerRollbackTrack rollbacks
                ? rollbacks.index() == peer
                : track instanceof PeerReplicationTrack strand && strand.peer() == peer));
        return TimelinePanel.around(timeline, title, ChartLegend.of(state.context.palette(), 400, keys), state.context);
    }

    private static List<TimelineTrack> packetTracks(NetworkAnalysis analysis) {
        List<TimelineTrack> tracks = new ArrayList<>();
        PacketTraffic traffic = analysis.traffic;
        for (int peer : clientsFirst(analysis)) {
            int home = peer;
            List<TimelineTrack> own = Stream.<TimelineTrack>concat(
                            traffic.channels().stream()
                                    .filter(channel -> traffic.homeOf(channel) == home)
                                    .map(channel -> new PacketChannelTrack(channel, home)),
                            analysis.metrics.get(peer).stream()
                                    .map(metric -> new ConnectionMetricTrack(metric, analysis.nameOf(home), home)))
                    .toList();
            tracks.add(new PeerRollbackTrack(analysis.document, peer, false));
            tracks.addAll(own);
        }
        if (traffic.channels().isEmpty()) {
            tracks.add(new HintTrack("Packets", "Not logged. " + analysis.document.adviceFor(Feature.PACKETS)));
        }
        if (analysis.metrics.stream().allMatch(List::isEmpty)) {
            tracks.add(new HintTrack(
                    "Round trip",
                    "Not logged. "
                            + analysis.document
                                    .match()
                                    .peers()
                                    .getFirst()
                                    .recording()
                                    .format()
                                    .ifExtensible("Log `metric` records with `rttMs`, `stepMs` and `serverBuffer`.")));
        }
        return tracks;
    }

    private static List<Integer> clientsFirst(NetworkAnalysis analysis) {
        return IntStream.range(0, analysis.metrics.size())
                .boxed()
                .sorted(Comparator.comparing(peer -> isServer(analysis, peer)))
                .toList();
    }

    private static boolean isServer(NetworkAnalysis analysis, int peer) {
        return analysis.traffic.server().filter(server -> server.is(peer)).isPresent();
    }

    private static List<TimelineTrack> strandTracks(ReplicationHistory history) {
        return IntStream.range(0, history.peers().size())
                .boxed()
                .sorted(Comparator.comparing((Integer peer) ->
                                !history.peers().get(peer).framesByOp().containsKey(Event.Sync.Op.SET))
                        .thenComparing(peer -> !isServer(history.analysis(), peer))
                        .thenComparing(
                                peer -> history.peers().get(peer).faults().isEmpty())
                        .thenComparing(
                                peer -> history.peers().get(peer).framesByOp().isEmpty()))
                .<TimelineTrack>map(peer -> new PeerReplicationTrack(history, peer))
                .toList();
    }
}

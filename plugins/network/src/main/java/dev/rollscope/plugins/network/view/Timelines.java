package dev.rollscope.plugins.network.view;

import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.network.packets.Traffic;
import dev.rollscope.plugins.network.replication.Replication;
import dev.rollscope.ui.theme.Palette;
import dev.rollscope.ui.timeline.HintTrack;
import dev.rollscope.ui.timeline.PeerTrack;
import dev.rollscope.ui.timeline.Timeline;
import dev.rollscope.ui.timeline.TimelinePanel;
import dev.rollscope.ui.timeline.Track;
import dev.rollscope.ui.timeline.TrackSource;
import dev.rollscope.ui.widget.Card;
import dev.rollscope.ui.widget.Legend;
import dev.rollscope.ui.widget.Pen;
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
final class Timelines {
    private Timelines() {}

    static Card ofPackets(NetworkState state) {
        TrackSource source = () -> state.survey
                .get()
                .filter(_ -> state.page.get() == NetworkState.Page.PACKETS)
                .map(Timelines::packetTracks)
                .orElse(List.of());
        Card card = card(state, source, "Packets and rollbacks", pen -> {
            Palette palette = pen.palette();
            Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
            keys.put("rollback", x -> pen.box(palette.tint(palette.warning(), 0.28), palette.warning(), x, 5, 9, 10));
            keys.put("bytes", x -> pen.fill(palette.tint(palette.muted(), 0.5), x, 9, 9, 6));
            keys.put("lost", x -> Glyphs.cross(pen, palette.bad(), x + 5, 10, 3));
            keys.put("late", x -> pen.pointer(palette.warning(), x + 5, 13, Math.PI / 2, 7));
            keys.put("duplicate", x -> ChannelTrack.duplicate(pen, x, 9, 9));
            return keys;
        });
        card.setId("packet-timeline");
        return card;
    }

    static Card ofAttribute(NetworkState state) {
        TrackSource source = new TrackSource() {
            private Optional<Story> story() {
                return state.story.get().filter(_ -> state.page.get() == NetworkState.Page.ATTRIBUTES);
            }

            @Override
            public List<Track> fixed() {
                return story().map(story -> List.<Track>of(
                                new BatchTrack(story.survey().batches), new HeadingTrack(story.attribute())))
                        .orElse(List.of());
            }

            @Override
            public List<Track> scrolling() {
                return story().map(Timelines::strandTracks)
                        .orElse(List.of(new HintTrack("Attributes", Replication.ADVICE)));
            }
        };
        Card card = card(state, source, "Replication", pen -> {
            Palette palette = pen.palette();
            Map<String, DoubleConsumer> keys = new LinkedHashMap<>();
            keys.put("lag", x -> pen.fill(palette.muted(), x, 10, 10, 1));
            keys.put("full sync", x -> StrandTrack.fullSync(pen, x + 5, 4, 12));
            keys.put("superseded or unknown", x -> Glyphs.ring(pen, palette.muted(), x + 5, 10));
            keys.put("finding", x -> Glyphs.cross(pen, palette.bad(), x + 5, 10, 3));
            return keys;
        });
        card.setId("attribute-timeline");
        return card;
    }

    private static Card card(
            NetworkState state, TrackSource source, String title, Function<Pen, Map<String, DoubleConsumer>> keys) {
        Timeline timeline = new Timeline(state.context, source);
        Stream.<Observable>of(state.survey, state.story, state.page)
                .forEach(trigger -> trigger.subscribe(timeline::arrange));
        state.onReveal(peer -> timeline.scrollTo(track -> track instanceof PeerTrack rollbacks
                ? rollbacks.index() == peer
                : track instanceof StrandTrack strand && strand.peer() == peer));
        return TimelinePanel.around(timeline, title, Legend.of(state.context.palette(), 400, keys), state.context);
    }

    private static List<Track> packetTracks(Survey survey) {
        List<Track> tracks = new ArrayList<>();
        Traffic traffic = survey.traffic;
        for (int peer : clientsFirst(survey)) {
            int home = peer;
            List<Track> own = Stream.<Track>concat(
                            traffic.channels().stream()
                                    .filter(channel -> traffic.homeOf(channel) == home)
                                    .map(channel -> new ChannelTrack(channel, home)),
                            survey.gauges.get(peer).stream()
                                    .map(gauge -> new GaugeTrack(gauge, survey.nameOf(home), home)))
                    .toList();
            tracks.add(new PeerTrack(survey.document, peer, false));
            tracks.addAll(own);
        }
        if (traffic.channels().isEmpty()) {
            tracks.add(new HintTrack("Packets", "Not logged. " + survey.document.adviceFor(Feature.PACKETS)));
        }
        if (survey.gauges.stream().allMatch(List::isEmpty)) {
            tracks.add(new HintTrack(
                    "Round trip",
                    "Not logged. "
                            + survey.document
                                    .match()
                                    .peers()
                                    .getFirst()
                                    .recording()
                                    .format()
                                    .ifNative("Log `metric` records with `rttMs`, `stepMs` and `serverBuffer`.")));
        }
        return tracks;
    }

    private static List<Integer> clientsFirst(Survey survey) {
        return IntStream.range(0, survey.gauges.size())
                .boxed()
                .sorted(Comparator.comparing(peer -> isServer(survey, peer)))
                .toList();
    }

    private static boolean isServer(Survey survey, int peer) {
        return survey.traffic.server().filter(server -> server.is(peer)).isPresent();
    }

    private static List<Track> strandTracks(Story story) {
        return IntStream.range(0, story.strands().size())
                .boxed()
                .sorted(Comparator.comparing((Integer peer) ->
                                !story.strands().get(peer).steps().containsKey(Event.Sync.Op.SET))
                        .thenComparing(peer -> !isServer(story.survey(), peer))
                        .thenComparing(
                                peer -> story.strands().get(peer).faults().isEmpty())
                        .thenComparing(peer -> story.strands().get(peer).steps().isEmpty()))
                .<Track>map(peer -> new StrandTrack(story, peer))
                .toList();
    }
}

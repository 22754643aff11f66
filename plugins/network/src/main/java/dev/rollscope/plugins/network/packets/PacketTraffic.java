package dev.rollscope.plugins.network.packets;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.sampling.PacketLossDetector;
import dev.rollscope.analysis.performance.sampling.PeerElapsedPlayTime;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import dev.rollscope.plugins.network.CumulativeFrameTotals;
import dev.rollscope.plugins.network.PacketFrameLocator;
import dev.rollscope.plugins.network.PeerByNameLookup;
import dev.rollscope.plugins.network.PeerLinkEndpoint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every channel of a match, in the order of the peers that they belong to. */
public record PacketTraffic(List<OneWayChannelTraffic> channels, Optional<PeerLinkEndpoint> server) {
    /** A log with more channels than this has probably put something else, such as an id, in those fields. */
    public static final int MAX_CHANNELS = 2_000;

    private record Link(PeerLinkEndpoint from, PeerLinkEndpoint to) {}

    private record Key(Link link, String channel) {}

    public static PacketTraffic of(Match match) {
        PeerByNameLookup directory = new PeerByNameLookup(match);
        List<PacketFrameLocator> progress = match.peers().stream()
                .map(peer -> new PacketFrameLocator(peer.recording()))
                .toList();
        Map<Key, SentAndReceivedPacketMerger> ends = collect(match, directory, progress, Set.of());
        Set<Link> halfNamed = namedAtOneEnd(ends);
        if (!halfNamed.isEmpty()) {
            ends = collect(match, directory, progress, halfNamed);
        }
        List<PeerElapsedPlayTime> times =
                match.peers().stream().map(PeerElapsedPlayTime::new).toList();
        Map<Link, Long> channelCounts =
                ends.keySet().stream().collect(Collectors.groupingBy(Key::link, Collectors.counting()));
        PacketTraffic unsorted = new PacketTraffic(List.of(), directory.server());
        return new PacketTraffic(
                ends.entrySet().stream()
                        .map(entry -> {
                            Link link = entry.getKey().link;
                            boolean onlyChannel = channelCounts.getOrDefault(link, 0L) == 1;
                            return entry.getValue()
                                    .merge(link.from, link.to, entry.getKey().channel, onlyChannel, times);
                        })
                        .sorted(Comparator.comparingInt(unsorted::shownUnder)
                                .thenComparing(channel -> channel.from().is(unsorted.shownUnder(channel)))
                                .thenComparing(OneWayChannelTraffic::title))
                        .toList(),
                directory.server());
    }

    private static Map<Key, SentAndReceivedPacketMerger> collect(
            Match match, PeerByNameLookup directory, List<PacketFrameLocator> progress, Set<Link> halfNamed) {
        Map<Key, SentAndReceivedPacketMerger> ends = new LinkedHashMap<>();
        for (int peer = 0; peer < progress.size(); peer++) {
            Recording recording = match.peers().get(peer).recording();
            collect(recording, directory.peer(peer), directory, progress.get(peer), halfNamed, ends);
        }
        return ends;
    }

    private static void collect(
            Recording recording,
            PeerLinkEndpoint self,
            PeerByNameLookup directory,
            PacketFrameLocator progress,
            Set<Link> halfNamed,
            Map<Key, SentAndReceivedPacketMerger> ends) {
        RecordedEvents events = recording.events();
        int gaps = 0;
        for (int event = 0; event < events.size(); event++) {
            gaps += events.get(event) instanceof Event.Gap ? 1 : 0;
            if (events.get(event) instanceof Event.Packet packet) {
                PeerLinkEndpoint other = directory.named(packet.peer());
                Link link = packet.outgoing() ? new Link(self, other) : new Link(other, self);
                Key key = new Key(link, halfNamed.contains(link) ? "" : Objects.toString(packet.channel(), ""));
                if (ends.size() < MAX_CHANNELS || ends.containsKey(key)) {
                    SentAndReceivedPacketMerger both =
                            ends.computeIfAbsent(key, _ -> new SentAndReceivedPacketMerger());
                    SentAndReceivedPacketMerger.End end = packet.outgoing() ? both.sent : both.received;
                    FrameRange carried = packet.frames();
                    long frame = progress.ranFrames() || carried == null ? progress.atEvent(event) : carried.last();
                    end.records.add(new PacketLossDetector.Logged(packet, frame, gaps));
                    if (PeerElapsedPlayTime.includes(recording, event)
                            && (packet.outgoing() || packet.fate() != Event.Packet.Fate.LOST)) {
                        end.bytesInPlay.add(frame, Math.max(0, packet.bytes()));
                    }
                }
            }
        }
    }

    /** If only one end of a link names channels, the link counts as one channel, or its packets would count twice. */
    private static Set<Link> namedAtOneEnd(Map<Key, SentAndReceivedPacketMerger> ends) {
        Set<Link> links = new HashSet<>();
        ends.forEach((key, named) -> {
            SentAndReceivedPacketMerger unnamed = ends.get(new Key(key.link, ""));
            if (unnamed != null
                    && ((unnamed.sent.size() == 0 && named.sent.size() > 0)
                            || (unnamed.received.size() == 0 && named.received.size() > 0))) {
                links.add(key.link);
            }
        });
        return links;
    }

    /** The peer that a channel is shown under: its client end, or its receiver if neither end is a server. */
    public int shownUnder(OneWayChannelTraffic channel) {
        boolean atSender = channel.to().peer().isEmpty()
                || (server.equals(Optional.of(channel.to()))
                        && channel.from().peer().isPresent());
        return (atSender ? channel.from() : channel.to()).peer().orElseThrow();
    }

    public long sum(Function<OneWayChannelTraffic, CumulativeFrameTotals> what) {
        return channels.stream()
                .mapToLong(channel -> what.apply(channel).total())
                .sum();
    }

    /** Merges what the two ends logged of one channel, so that each packet counts once. */
    private static final class SentAndReceivedPacketMerger implements PacketLossDetector.Listener {
        /** One end's records, in log order. */
        static final class End {
            final List<PacketLossDetector.Logged> records = new ArrayList<>();
            final CumulativeFrameTotals.Builder bytesInPlay = new CumulativeFrameTotals.Builder();

            int size() {
                return records.size();
            }
        }

        final End sent = new End();
        final End received = new End();

        private final CumulativeFrameTotals.Builder packets = new CumulativeFrameTotals.Builder();
        private final CumulativeFrameTotals.Builder bytes = new CumulativeFrameTotals.Builder();
        private final CumulativeFrameTotals.Builder judged = new CumulativeFrameTotals.Builder();
        private final CumulativeFrameTotals.Builder lost = new CumulativeFrameTotals.Builder();
        private final CumulativeFrameTotals.Builder late = new CumulativeFrameTotals.Builder();
        private final CumulativeFrameTotals.Builder duplicates = new CumulativeFrameTotals.Builder();

        OneWayChannelTraffic merge(
                PeerLinkEndpoint from,
                PeerLinkEndpoint to,
                String name,
                boolean onlyChannel,
                List<PeerElapsedPlayTime> times) {
            var sender = new PacketLossDetector.End(sent.records);
            PacketLossDetector.detect(sender, new PacketLossDetector.End(received.records), onlyChannel, this);
            // As in the performance figures: what the sender sent or, without its log, what came in.
            CumulativeFrameTotals bytesSent = sent.bytesInPlay.build();
            boolean atSender = bytesSent.total() > 0 || received.size() == 0;
            return new OneWayChannelTraffic(
                    from,
                    to,
                    name,
                    packets.build(),
                    bytes.build(),
                    judged.build(),
                    lost.build(),
                    late.build(),
                    duplicates.build(),
                    received.records.stream().anyMatch(logged -> logged.packet().fate() != Event.Packet.Fate.OK),
                    atSender ? bytesSent : received.bytesInPlay.build(),
                    times.get((atSender ? from : to).peer().orElseThrow()));
        }

        @Override
        public void arrival(Event.Packet.Fate fate, long frame) {
            switch (fate) {
                case LATE -> late.add(frame, 1);
                case DUPLICATE -> duplicates.add(frame, 1);
                case OK, LOST -> {}
            }
        }

        @Override
        public void packet(PacketLossDetector.Outcome outcome, long size, long frame, long noticedFrame) {
            packets.add(frame, 1);
            bytes.add(frame, Math.max(0, size));
            if (outcome != PacketLossDetector.Outcome.UNKNOWN) {
                judged.add(frame, 1);
            }
            if (outcome == PacketLossDetector.Outcome.LOST) {
                lost.add(frame, 1);
            }
        }
    }
}

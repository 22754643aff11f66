package dev.rollscope.analysis.match;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordedEvents;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One game, with all its peers.
 *
 * @param id the logs' own, if they give one
 * @param inputLogs logs that belong to no peer but give the match's real inputs
 * @param local the patterns that the peers declare
 * @param ignored the patterns that the user gave
 * @param doubts why these logs cannot prove agreement whatever they hold, as sentences
 * @param problems what only the logs together show, such as a frame that may be cut short
 * @param group the logs that it was made of
 */
@PluginApi
public record Match(
        @Nullable String id,
        List<Peer> peers,
        List<Peer> inputLogs,
        List<PathPattern> local,
        List<PathPattern> ignored,
        DiffSettings diffSettings,
        List<String> doubts,
        List<Problem> problems,
        MatchLogGroup group,
        StateCache states) {

    public static final int MAX_PEERS = Peer.MAX_PER_MATCH;

    /** A copy with the same peers, settled differently. */
    public Match withPeers(List<Peer> resettled) {
        return new Match(id, resettled, inputLogs, local, ignored, diffSettings, doubts, problems, group, states);
    }

    public boolean hasTooManyPeers() {
        return peers.size() > MAX_PEERS;
    }

    public Optional<Peer> peer(String name) {
        return peers.stream().filter(peer -> peer.name().equals(name)).findFirst();
    }

    public List<String> peerNames() {
        return peers.stream().map(Peer::name).toList();
    }

    public boolean anyHolds(Feature feature) {
        return peers.stream().anyMatch(peer -> peer.recording().holds(feature));
    }

    /** Whether real inputs decide the verdict, because no log holds a hash or a state. */
    public boolean judgedByInputs() {
        return !anyHolds(Feature.HASHES) && !anyHolds(Feature.STATES);
    }

    /** Whether every log lost its start, where a header may have declared the fields that are meant to differ. */
    public boolean mayLackLocalPatterns() {
        return local.isEmpty() && peers.stream().map(Peer::recording).allMatch(Match::lostItsHeader);
    }

    private static boolean lostItsHeader(Recording recording) {
        RecordedEvents events = recording.events();
        return recording.header().equals(RecordingHeader.EMPTY)
                && events.size() > 0
                && events.passesBefore(0) == 0
                && events.get(0) instanceof Event.Gap;
    }

    public OptionalDouble tickRate() {
        return headers().flatMapToDouble(header -> header.tickRate().stream()).findFirst();
    }

    /** The display name that a header gives a player or a path. */
    public Optional<String> displayName(String playerOrPath) {
        return headers()
                .flatMap(header -> Stream.ofNullable(header.names().get(playerOrPath)))
                .findFirst();
    }

    /** The peer on which a player is local. */
    public Optional<Peer> homeOf(String player) {
        return peers.stream()
                .filter(peer -> peer.recording().header().localPlayers().contains(player))
                .findFirst();
    }

    /** A player's display name; else the peer's, if it has no other player; else "player 3". */
    public String playerName(String player) {
        return knownName(player).orElse("player " + player);
    }

    /** The player's display name, or else that of a peer on which only this player is local. */
    public Optional<String> knownName(String player) {
        return displayName(player)
                .or(() -> homeOf(player)
                        .filter(home -> home.recording().header().localPlayers().size() == 1)
                        .map(Peer::name)
                        .filter(name -> !name.equals(player)));
    }

    private Stream<RecordingHeader> headers() {
        return peers.stream().map(peer -> peer.recording().header());
    }
}

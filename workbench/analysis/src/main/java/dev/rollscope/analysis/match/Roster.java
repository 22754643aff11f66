package dev.rollscope.analysis.match;

import dev.rollscope.analysis.cut.OpenEnds;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Header;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the recordings of one match into its peers, joining those that complement each other. */
final class Roster {
    private final Map<String, Recording> peers = new LinkedHashMap<>();
    private final Map<String, Recording> inputLogs = new LinkedHashMap<>();
    private final List<String> doubts = new ArrayList<>();
    private boolean hasRepeats;

    Roster(List<Recording> recordings) {
        List<String> names = PeerNames.of(recordings);
        Map<String, List<Recording>> byName = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            byName.computeIfAbsent(names.get(i), _ -> new ArrayList<>()).add(recordings.get(i));
        }
        boolean anyPeer = !recordings.stream().allMatch(Roster::isInputLog);
        byName.forEach((name, parts) -> (anyPeer && parts.stream().allMatch(Roster::isInputLog) ? inputLogs : peers)
                .put(name, join(name, parts)));
    }

    private static boolean isInputLog(Recording recording) {
        return recording.header().peer() == null
                && recording.passes().size() == 0
                && recording.holds(Feature.ARRIVALS)
                && !recording.holds(Feature.STATES);
    }

    int size() {
        return peers.size();
    }

    boolean hasRepeats() {
        return hasRepeats;
    }

    private Recording join(String name, List<Recording> parts) {
        List<Recording> layers = chains(name, parts).stream()
                .map(Joining::join)
                .sorted(Layering.FULLEST_FIRST)
                .toList();
        Recording whole = layers.getFirst();
        for (Recording layer : layers.subList(1, layers.size())) {
            whole = new Layering(whole, layer).merge();
            if (!layer.origin().trusted()
                    || layer.events().ofType(Event.Gap.class).findAny().isPresent()) {
                doubts.add("Records lost from " + layer.origin().file() + " could hide a difference.");
            }
        }
        return whole;
    }

    /** Sorts a peer's logs by what they hold, and those that hold the same by time. One that fits nowhere is a repeat. */
    private List<List<Recording>> chains(String name, List<Recording> parts) {
        List<List<Recording>> chains = new ArrayList<>();
        for (Recording part : parts.stream().sorted(Joining.IN_TIME).toList()) {
            List<Recording> chain = chains.stream()
                    .filter(known -> !Layering.complement(known.getFirst(), part))
                    .findFirst()
                    .orElse(null);
            if (chain == null) {
                chains.add(new ArrayList<>(List.of(part)));
            } else if (Joining.continues(chain.getLast(), part)) {
                chain.add(part);
            } else {
                hasRepeats = true;
                doubts.add("The log of " + name + " was given twice ("
                        + chain.getLast().origin().file() + " and "
                        + part.origin().file() + ").");
            }
        }
        return chains;
    }

    Match toMatch(@Nullable String id, List<PathPattern> ignored, StateCache states) {
        List<Header> headers = peers.values().stream().map(Recording::header).toList();
        List<PathPattern> local = headers.stream()
                .flatMap(header -> header.local().stream())
                .distinct()
                .toList();
        Rules rules = new Rules(
                PathMask.of(Stream.concat(local.stream(), ignored.stream()).toList()),
                headers.stream().anyMatch(Header::singlePrecision));
        List<Peer> logs = index(inputLogs, rules, List.of());
        OpenEnds ends = OpenEnds.resolve(peers, rules);
        List<String> allDoubts =
                Stream.concat(doubts.stream(), ends.doubts().stream()).toList();
        return new Match(
                id,
                index(ends.recordings(), rules, logs),
                logs,
                local,
                ignored,
                rules,
                allDoubts,
                ends.problems(),
                states);
    }

    private static List<Peer> index(Map<String, Recording> recordings, Rules rules, List<Peer> inputLogs) {
        return List.copyOf(recordings.entrySet()).parallelStream()
                .map(entry -> new Peer(entry.getKey(), entry.getValue(), rules, inputLogs))
                .toList();
    }
}

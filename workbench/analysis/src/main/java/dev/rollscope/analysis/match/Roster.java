package dev.rollscope.analysis.match;

import dev.rollscope.analysis.cut.OpenEnds;
import dev.rollscope.analysis.diff.Rules;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Header;
import dev.rollscope.model.MatchEvidence;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.value.PathMask;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns the recordings of one match into its peers, joining those that complement each other. */
final class Roster {
    private final Map<String, Recording> peers = new LinkedHashMap<>();
    private final Map<String, Recording> inputLogs = new LinkedHashMap<>();
    private final List<String> doubts = new ArrayList<>();
    private final LogGroup group;

    private record Part(Recording recording, LogExtent extent, boolean isInputLog) {}

    Roster(LogGroup group, Function<LogSummary, Recording> recordings) {
        this.group = group;
        group.doubt().ifPresent(doubt -> doubts.addAll(List.of(doubt, LogGroup.REMEDY)));
        Map<String, List<Part>> byName = new LinkedHashMap<>();
        for (int at = 0; at < group.logs().size(); at++) {
            LogSummary log = group.logs().get(at);
            byName.computeIfAbsent(group.peers().get(at), _ -> new ArrayList<>())
                    .add(new Part(asGrouped(log, recordings.apply(log)), log.extent, log.isInputLog()));
        }
        boolean anyPeer = !group.logs().stream().allMatch(LogSummary::isInputLog);
        byName.forEach((name, parts) -> (anyPeer && parts.stream().allMatch(Part::isInputLog) ? inputLogs : peers)
                .put(name, join(name, parts)));
    }

    /** With the id that its engine's evidence gave it, and only as far as it played together with the others. */
    private Recording asGrouped(LogSummary log, Recording recording) {
        MatchEvidence evidence = log.evidence;
        if (evidence == null) {
            return recording;
        }
        long last = evidence.lastSharedFrame(group.logs().stream()
                .flatMap(other -> Stream.ofNullable(other.evidence))
                .filter(evidence.getClass()::isInstance)
                .toList());
        Header.Builder header = recording.header().toBuilder();
        header.match = group.id();
        return (last < Pass.MAX_FRAME ? Joining.confirmedUpTo(recording, last) : recording).with(header.build());
    }

    private Recording join(String name, List<Part> parts) {
        List<Recording> layers = chains(name, parts).stream()
                .map(chain -> Joining.join(chain.stream().map(Part::recording).toList()))
                .sorted(Layering.FULLEST_FIRST)
                .toList();
        Recording whole = layers.getFirst();
        for (Recording layer : layers.subList(1, layers.size())) {
            Layering layering = new Layering(whole, layer);
            OptionalLong contradiction = layering.firstContradiction();
            if (contradiction.isPresent()) {
                doubts.add(whole.origin().file() + " and " + layer.origin().file() + " are both logs of " + name
                        + ", but differ at frame " + contradiction.getAsLong() + ", so the second is not used.");
                continue;
            }
            whole = layering.merge();
            if (!layer.origin().trusted()
                    || layer.events().ofType(Event.Gap.class).findAny().isPresent()) {
                doubts.add("Records lost from " + layer.origin().file() + " could hide a difference.");
            }
        }
        return whole;
    }

    /** Sorts a peer's logs by what they hold, and those that hold the same by time. One that fits nowhere is a repeat. */
    private List<List<Part>> chains(String name, List<Part> parts) {
        List<List<Part>> chains = new ArrayList<>();
        for (Part part : parts.stream()
                .sorted(Comparator.comparing(Part::extent, LogExtent.IN_TIME))
                .toList()) {
            List<Part> chain = chains.stream()
                    .filter(known -> !known.getFirst().extent.complements(part.extent))
                    .findFirst()
                    .orElse(null);
            if (chain == null) {
                chains.add(new ArrayList<>(List.of(part)));
            } else if (part.extent.continues(chain.getLast().extent)) {
                chain.add(part);
            } else {
                doubts.add("The log of " + name + " was given twice ("
                        + chain.getLast().recording.origin().file() + " and "
                        + part.recording.origin().file()
                        + "). Leave one out with --skip, or name its peer with --peer-log.");
            }
        }
        return chains;
    }

    Match toMatch(List<PathPattern> ignored, StateCache states) {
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
                group.id(),
                index(ends.recordings(), rules, logs),
                logs,
                local,
                ignored,
                rules,
                allDoubts,
                ends.problems(),
                group,
                states);
    }

    private static List<Peer> index(Map<String, Recording> recordings, Rules rules, List<Peer> inputLogs) {
        return Peer.ofMatch(recordings, rules, inputLogs);
    }
}

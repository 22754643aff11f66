package dev.rollscope.analysis.match;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.grouping.MatchGrouper;
import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.grouping.logs.LogFrameCoverage;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.value.AttributePathPatternMatcher;
import dev.rollscope.model.value.PathPattern;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns recordings into matches, joining the logs of each peer into one recording. */
public final class MatchAssembler {
    private final Map<String, Recording> peers = new LinkedHashMap<>();
    private final Map<String, Recording> inputLogs = new LinkedHashMap<>();
    private final List<String> doubts = new ArrayList<>();
    private final MatchLogGroup group;

    private record Part(Recording recording, LogFrameCoverage extent, boolean isInputLog) {
        String file() {
            return recording.origin().file();
        }
    }

    /** The recordings come in the order of their files. */
    public static List<Match> assemble(
            List<Recording> recordings,
            List<LogToPeerAssignment> assignments,
            List<PathPattern> ignored,
            StateCache states,
            Runnable checkCancelled) {
        Map<LogSummaryForGrouping, Recording> logs = LogSummaryForGrouping.of(recordings, assignments);
        return MatchGrouper.group(List.copyOf(logs.keySet()), checkCancelled).stream()
                .map(group -> new MatchAssembler(group, log -> requireNonNull(logs.get(log))).toMatch(ignored, states))
                .toList();
    }

    private MatchAssembler(MatchLogGroup group, Function<LogSummaryForGrouping, Recording> recordings) {
        this.group = group;
        group.doubt().ifPresent(doubt -> doubts.addAll(List.of(doubt, MatchLogGroup.REMEDY)));
        Map<String, List<Part>> byName = new LinkedHashMap<>();
        for (int at = 0; at < group.logs().size(); at++) {
            LogSummaryForGrouping log = group.logs().get(at);
            byName.computeIfAbsent(group.peers().get(at), _ -> new ArrayList<>())
                    .add(new Part(asGrouped(log, recordings.apply(log)), log.extent, log.isInputLog()));
        }
        boolean anyPeer = !group.logs().stream().allMatch(LogSummaryForGrouping::isInputLog);
        byName.forEach((name, parts) -> (anyPeer && parts.stream().allMatch(Part::isInputLog) ? inputLogs : peers)
                .put(name, join(name, parts)));
    }

    /** Gives a recording its group's id, and unconfirms the frames that it played without the others. */
    private Recording asGrouped(LogSummaryForGrouping log, Recording recording) {
        SameMatchEvidence evidence = log.evidence;
        if (evidence == null) {
            return recording;
        }
        long last = evidence.lastSharedFrame(group.logs().stream()
                .flatMap(other -> Stream.ofNullable(other.evidence))
                .filter(evidence.getClass()::isInstance)
                .toList());
        RecordingHeader.Builder header = recording.header().toBuilder();
        header.match = group.id();
        return (last < Pass.MAX_FRAME ? RecordingConcatenator.confirmedUpTo(recording, last) : recording)
                .with(header.build());
    }

    private Recording join(String name, List<Part> parts) {
        List<Recording> layers = chains(name, parts).stream()
                .map(chain -> RecordingConcatenator.join(
                        chain.stream().map(Part::recording).toList()))
                .sorted(SamePeerLogMerger.FULLEST_FIRST)
                .toList();
        Recording whole = layers.getFirst();
        for (Recording layer : layers.subList(1, layers.size())) {
            SamePeerLogMerger merger = new SamePeerLogMerger(whole, layer);
            OptionalLong contradiction = merger.firstContradiction();
            if (contradiction.isPresent()) {
                doubts.add(whole.origin().file() + " and " + layer.origin().file() + " are both logs of " + name
                        + ", but differ at frame " + contradiction.getAsLong() + ", so the second is not used.");
                continue;
            }
            whole = merger.merge();
            if (!layer.origin().trusted() || layer.events().contains(Event.Gap.class)) {
                doubts.add("Records lost from " + layer.origin().file() + " could hide a difference.");
            }
        }
        return whole;
    }

    /**
     * Groups a peer's logs by what they hold, and chains each group in time. A log that continues none is a duplicate.
     */
    private List<List<Part>> chains(String name, List<Part> parts) {
        List<List<Part>> chains = new ArrayList<>();
        for (Part part : parts.stream()
                .sorted(Comparator.comparing(Part::extent, LogFrameCoverage.IN_TIME))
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
                        + chain.getLast().file() + " and " + part.file()
                        + "). Leave one out with --skip, or name its peer with --peer-log.");
            }
        }
        return chains;
    }

    private Match toMatch(List<PathPattern> ignored, StateCache states) {
        List<RecordingHeader> headers =
                peers.values().stream().map(Recording::header).toList();
        List<PathPattern> local = headers.stream()
                .flatMap(header -> header.local().stream())
                .distinct()
                .toList();
        List<PathPattern> leftOut =
                Stream.concat(local.stream(), ignored.stream()).toList();
        boolean singlePrecision = headers.stream().anyMatch(RecordingHeader::singlePrecision);
        DiffSettings settings = new DiffSettings(AttributePathPatternMatcher.of(leftOut), singlePrecision);
        List<Peer> logs = Peer.ofMatch(inputLogs, settings, List.of());
        UncertainLogEndResolver.Result ends = UncertainLogEndResolver.resolve(peers, settings);
        List<String> all =
                Stream.concat(doubts.stream(), ends.doubts().stream()).toList();
        List<Peer> settled = Peer.ofMatch(ends.recordings(), settings, logs);
        return new Match(group.id(), settled, logs, local, ignored, settings, all, ends.problems(), group, states);
    }
}

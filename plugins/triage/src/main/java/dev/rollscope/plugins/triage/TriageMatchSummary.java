package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.diff.AttributeDifference;
import dev.rollscope.analysis.diff.ValueMismatch;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.trace.IgnoreRuleCoverage;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Origin;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.PathStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a match once its logs are closed.
 *
 * @param id the match id in its logs, never one that an adapter made up
 * @param anchor its first recording, which identifies it when it is reopened; null if nothing could be read
 * @param files its peers' logs
 * @param players all whose inputs were logged
 * @param playersWithoutLog the players who are local to no peer; empty if the logs do not say who is local
 * @param build its peers' builds, joined; null if no log gives one, as for {@code platform}
 */
public record TriageMatchSummary(
        @Nullable String id,
        @Nullable Origin anchor,
        List<Path> files,
        TriageStatus status,
        String summary,
        String detail,
        @Nullable Desync desync,
        List<String> peers,
        Set<String> players,
        List<String> playersWithoutLog,
        @Nullable String build,
        @Nullable String platform,
        IgnoreRuleCoverage ignored) {

    public record Desync(
            long frame,
            String signature,
            List<String> odd,
            @Nullable Cause cause) {}

    static TriageMatchSummary of(MatchAnalysis analysis, Map<List<String>, Path> filesByLocation) {
        Match match = analysis.match();
        Set<String> players = players(match);
        boolean homesKnown = match.peers().stream()
                .map(peer -> peer.recording().header())
                .anyMatch(header -> !header.localPlayers().isEmpty());
        var files = match.peers().stream()
                .flatMap(peer -> Stream.ofNullable(
                        filesByLocation.get(peer.recording().origin().location())));
        var withoutLog = players.stream()
                .filter(player -> homesKnown && match.homeOf(player).isEmpty());
        var desync = analysis.divergence().map(divergence -> desync(analysis, divergence));
        return new TriageMatchSummary(
                match.peers().getFirst().recording().infers(Feature.MATCH_ID) ? null : match.id(),
                match.peers().getFirst().recording().origin(),
                files.distinct().toList(),
                TriageStatus.of(analysis.verdict()),
                analysis.verdict().headline(),
                analysis.verdict().detail(),
                desync.orElse(null),
                match.peerNames(),
                players,
                withoutLog.map(match::playerName).toList(),
                joined(match, RecordingHeader::build),
                joined(match, RecordingHeader::platform),
                IgnoreRuleCoverage.of(analysis));
    }

    static TriageMatchSummary unreadable(@Nullable String id, List<Path> files, String why) {
        var noRules = new IgnoreRuleCoverage(List.of(), OptionalLong.empty(), 0, 0);
        var status = TriageStatus.UNREADABLE;
        return new TriageMatchSummary(
                id, null, files, status, why, "", null, List.of(), Set.of(), List.of(), null, null, noRules);
    }

    private static Desync desync(MatchAnalysis analysis, Divergence divergence) {
        Cause likeliest = analysis.causes().stream().findFirst().orElse(null);
        return new Desync(
                divergence.frame(), DesyncSignature.of(analysis.causes(), divergence), divergence.odd(), likeliest);
    }

    private static Set<String> players(Match match) {
        Set<String> players = new TreeSet<>();
        for (Peer peer : match.peers()) {
            for (int pass = 0; pass < peer.passes().size(); pass++) {
                peer.passes().inputs(pass).players().forEach(used -> players.add(used.player()));
            }
        }
        return players;
    }

    private static @Nullable String joined(Match match, Function<RecordingHeader, @Nullable String> field) {
        List<String> values = match.peers().stream()
                .flatMap(peer -> Stream.ofNullable(field.apply(peer.recording().header())))
                .distinct()
                .sorted()
                .toList();
        return values.isEmpty() ? null : String.join(" + ", values);
    }

    /** Whether a match that was read from the same files is this one. */
    public boolean isOf(Match match) {
        Origin origin = match.peers().getFirst().recording().origin();
        return anchor != null && origin.location().equals(anchor.location()) && origin.ordinal() == anchor.ordinal();
    }

    /** What desyncs of one bug have in common: the cause and the kind of field, whatever the frame and the entity. */
    static final class DesyncSignature {
        private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
                + "|(?<![\\p{Alnum}])(?=[a-f]*[0-9])[0-9a-f]{8,}(?![\\p{Alnum}])|[0-9]++(?![A-Z](?![a-z]))");

        /** Stands for an id until the path is printed, since a key with a star in it would be quoted. */
        private static final String PLACEHOLDER = "$id$";

        private DesyncSignature() {}

        static String of(List<Cause> causes, Divergence divergence) {
            String cause = causes.isEmpty() ? "unknown" : causes.getFirst().id();
            return divergence.differences().isEmpty()
                    ? cause
                    : cause + " " + kindOf(divergence.differences().getFirst());
        }

        /**
         * The path with its ids replaced by stars. Games also put ids into keys, as in "Drone07" but not "Node2D". The last
         * key is a field's name and keeps its digits, unless the difference is a missing entity.
         */
        private static String kindOf(AttributeDifference difference) {
            List<PathStep> steps = new ArrayList<>(difference.path().steps());
            int containers = difference.kind() == ValueMismatch.Kind.MISSING ? steps.size() : steps.size() - 1;
            for (int at = 0; at < steps.size(); at++) {
                if (difference.kind() == ValueMismatch.Kind.INPUT && at == 1) {
                    steps.set(at, new PathStep.Key(PLACEHOLDER));
                } else if (steps.get(at) instanceof PathStep.Key(String key)
                        && !key.matches("-[0-9]+")
                        && (at < containers || ID.matcher(key).matches())) {
                    steps.set(at, new PathStep.Key(ID.matcher(key).replaceAll(Matcher.quoteReplacement(PLACEHOLDER))));
                }
            }
            return steps.isEmpty()
                    ? "*"
                    : PathPattern.kindOf(new AttributePath(steps)).toString().replace(PLACEHOLDER, "*");
        }
    }
}

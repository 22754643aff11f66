package dev.rollscope.session;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.match.NativeExportPreparer;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Feature;
import dev.rollscope.model.PluginApi;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.adapter.RecordingExporter;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a session's logs as native logs that give the same verdict and figures. The session must stay open. */
@PluginApi
public final class NativeLogConverter {
    /** One peer of one match. {@code title} tells it from the others. */
    public record ConvertedLog(String title, Recording recording, Map<String, String> unread) {}

    private final List<ConvertedLog> converted = new ArrayList<>();
    private final RecordingExporter writer;

    /** For a session that has been read. */
    public NativeLogConverter(LogSession session) throws UserException {
        writer = ServiceLoader.load(RecordingExporter.class)
                .findFirst()
                .orElseThrow(() -> new UserException("This build cannot write the native log."));
        List<Match> matches = session.matches();
        for (int at = 0; at < matches.size(); at++) {
            Match match = matches.get(at);
            List<Peer> logs = Stream.concat(match.peers().stream(), match.inputLogs().stream())
                    .toList();
            String id = id(match, at, matches.size() == 1 && logs.size() == 1);
            String prefix = matches.size() == 1 ? "" : "match-" + (at + 1) + "-";
            for (Peer log : logs) {
                // What could not be read is noted once per match, in its first log.
                Map<String, String> unread = log.equals(logs.getFirst()) ? unread(match, session.problems()) : Map.of();
                converted.add(new ConvertedLog(prefix + log.name(), NativeExportPreparer.of(match, log, id), unread));
            }
        }
    }

    /**
     * Logs need a match id to stay grouped. A log that is converted alone gets no new id, since its peers would lack
     * it.
     */
    private static @Nullable String id(Match match, int position, boolean alone) {
        if (alone) {
            return match.peers().getFirst().recording().infers(Feature.MATCH_ID) ? null : match.id();
        }
        return match.id() != null ? match.id() : "match-" + (position + 1);
    }

    /** Writes one peer of a match that was put together in memory. */
    public static void write(Match match, Peer peer, Writer out) throws IOException {
        ServiceLoader.load(RecordingExporter.class)
                .findFirst()
                .orElseThrow()
                .write(NativeExportPreparer.of(match, peer, match.id()), Map.of(), out);
    }

    private static Map<String, String> unread(Match match, List<Problem> problems) {
        Map<String, String> unread = new LinkedHashMap<>();
        problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.UNREADABLE)
                .forEach(problem -> unread.putIfAbsent(problem.file(), problem.message()));
        if (!match.doubts().isEmpty()) {
            unread.put("A part of the original logs", String.join(" ", match.doubts()));
        }
        if (match.mayLackLocalPatterns()) {
            unread.put("The header", "it was lost with the start of every log, so states are shown and not compared");
        }
        return unread;
    }

    public List<ConvertedLog> logs() {
        return Collections.unmodifiableList(converted);
    }

    /** Returns a problem for each part that could not be read and was left out. */
    public List<Problem> write(List<ConvertedLog> some, Writer out) throws IOException {
        List<Problem> problems = new ArrayList<>();
        for (ConvertedLog log : some) {
            problems.addAll(writer.write(log.recording, log.unread, out));
        }
        return problems;
    }
}

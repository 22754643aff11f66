package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.text.MessagePhrases;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** One match in a triage report.
 *
 * @param name its id, or else what its folder or files are called
 * @param path its folder if it has one to itself, or else its first file
 * @param toOpen the files that have to be opened together to see it
 * @param status its own, or inconclusive if the other matches show that it lacks a peer
 * @param missing the peers whose logs it lacks
 */
public record TriagedMatch(
        String name,
        Path path,
        List<Path> toOpen,
        TriageMatchSummary outcome,
        TriageStatus status,
        String summary,
        List<String> missing) {

    public OptionalLong frame() {
        TriageMatchSummary.Desync desync = outcome.desync();
        return desync == null ? OptionalLong.empty() : OptionalLong.of(desync.frame());
    }

    public Optional<String> signature() {
        return Optional.ofNullable(outcome.desync()).map(TriageMatchSummary.Desync::signature);
    }

    /** "m42 in run/0042". */
    public String title() {
        return TriageMatchNamer.stem(path).equals(name) ? path.toString() : name + " in " + path;
    }

    /** "bob", or "peer 2" for a name that is a number. */
    public static String inWords(List<String> peers) {
        return MessagePhrases.list(peers.stream().map(MessagePhrases::peer).toList());
    }
}

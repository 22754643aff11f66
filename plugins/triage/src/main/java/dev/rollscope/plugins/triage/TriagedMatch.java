package dev.rollscope.plugins.triage;

import dev.rollscope.analysis.text.Wording;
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
        MatchOutcome outcome,
        TriageStatus status,
        String summary,
        List<String> missing) {

    public OptionalLong frame() {
        MatchOutcome.Desync desync = outcome.desync();
        return desync == null ? OptionalLong.empty() : OptionalLong.of(desync.frame());
    }

    public Optional<String> signature() {
        return Optional.ofNullable(outcome.desync()).map(MatchOutcome.Desync::signature);
    }

    /** "m42 in run/0042". */
    public String title() {
        return TriageMatchNamer.stem(path).equals(name) ? path.toString() : name + " in " + path;
    }

    /** "bob", or "peer 2" for a name that is a number. */
    public static String inWords(List<String> peers) {
        return Wording.list(peers.stream().map(Wording::peer).toList());
    }
}

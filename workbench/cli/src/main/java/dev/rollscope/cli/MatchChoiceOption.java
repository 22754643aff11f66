package dev.rollscope.cli;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --match} option, for logs that hold several matches. */
public final class MatchChoiceOption {
    @Option(
            names = "--match",
            paramLabel = "ID",
            description = "If the logs hold several matches, use the one with this id or number (from 1).")
    @Nullable
    String wanted;

    /** The match that was asked for, or else that of a workspace, or else the one with the worst verdict. */
    public MatchAnalysis choose(List<MatchAnalysis> analyses, ResolvedLogPaths given) throws UserException {
        List<Match> candidates =
                narrow(analyses.stream().map(MatchAnalysis::match).toList(), given);
        Set<Match> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        chosen.addAll(candidates);
        return MatchAnalysis.mostRelevant(
                analyses.stream().filter(each -> chosen.contains(each.match())).toList());
    }

    /** The match that was asked for, or else that of a workspace, or else all. */
    public List<Match> narrow(List<Match> matches, ResolvedLogPaths given) throws UserException {
        OptionalInt asked = position(matches);
        if (asked.isPresent()) {
            return List.of(matches.get(asked.getAsInt()));
        }
        List<Match> ofWorkspace = matches.stream().filter(given::wants).toList();
        return ofWorkspace.isEmpty() ? matches : ofWorkspace;
    }

    private OptionalInt position(List<Match> matches) throws UserException {
        if (wanted == null) {
            return OptionalInt.empty();
        }
        OptionalInt found = IntStream.concat(
                        IntStream.range(0, matches.size())
                                .filter(at ->
                                        Objects.equals(wanted, matches.get(at).id())),
                        IntStream.range(0, matches.size())
                                .filter(at -> Objects.equals(wanted, Integer.toString(at + 1))))
                .findFirst();
        if (found.isEmpty()) {
            throw new UserException("There is no match " + wanted + ". The logs hold " + list(matches) + ".");
        }
        return found;
    }

    /** Says which match was taken, if there are several. */
    public static Optional<String> choiceNote(List<MatchAnalysis> all, MatchAnalysis chosen) {
        return all.size() == 1
                ? Optional.empty()
                : Optional.of("This is "
                        + title(all.stream().map(MatchAnalysis::match).toList(), all.indexOf(chosen)) + " of "
                        + all.size() + "; choose another with --match.");
    }

    public static String list(List<Match> matches) {
        return Wording.list(IntStream.range(0, matches.size())
                .mapToObj(at -> title(matches, at))
                .toList());
    }

    /** "match 2 (m42)", with the number and the id that the option takes. */
    public static String title(List<Match> matches, int position) {
        String id = matches.get(position).id();
        return "match " + (position + 1) + (id == null ? "" : " (" + id + ")")
                + (matches.get(position).group().earlierRun() ? " (an earlier run)" : "");
    }
}

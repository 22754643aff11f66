package dev.rollscope.cli;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.PluginApi;
import dev.rollscope.session.io.UserException;
import dev.rollscope.session.workspace.ResolvedLogPaths;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --match} option, for logs that hold several matches. */
@PluginApi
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
        if (wanted == null) {
            List<Match> ofWorkspace = matches.stream().filter(given::wants).toList();
            return ofWorkspace.isEmpty() ? matches : ofWorkspace;
        }
        Stream<Match> byId = matches.stream().filter(match -> Objects.equals(wanted, match.id()));
        Stream<Match> byNumber = IntStream.range(0, matches.size())
                .filter(at -> Integer.toString(at + 1).equals(wanted))
                .mapToObj(matches::get);
        Optional<Match> asked = Stream.concat(byId, byNumber).findFirst();
        return List.of(asked.orElseThrow(
                () -> new UserException("There is no match " + wanted + ". The logs hold " + list(matches) + ".")));
    }

    /** Says which match was taken, if there are several. */
    public static Optional<String> choiceNote(List<MatchAnalysis> all, MatchAnalysis chosen) {
        String title = title(all.stream().map(MatchAnalysis::match).toList(), all.indexOf(chosen));
        String note = "This is " + title + " of " + all.size() + "; choose another with --match.";
        return all.size() == 1 ? Optional.empty() : Optional.of(note);
    }

    public static String list(List<Match> matches) {
        return MessagePhrases.list(IntStream.range(0, matches.size())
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

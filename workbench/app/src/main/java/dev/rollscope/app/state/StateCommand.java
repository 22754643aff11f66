package dev.rollscope.app.state;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.FrameNumberConverter;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Prints one peer's state at one frame, as JSON.")
public final class StateCommand implements Command {
    @Mixin
    LogPathArguments paths = new LogPathArguments();

    @Option(
            names = "--frame",
            paramLabel = "N",
            required = true,
            converter = FrameNumberConverter.class,
            description = "The frame.")
    long frame;

    @Option(names = "--pass", paramLabel = "K", description = "Show the frame's Kth pass (from 1) instead of its last.")
    @Nullable
    Integer ordinal;

    @Option(names = "--peer", paramLabel = "NAME", description = "The peer, if the logs hold several.")
    @Nullable
    String peerName;

    @Mixin
    MatchChoiceOption match = new MatchChoiceOption();

    /** Accepted so that scripts can pass it to every command. */
    @Option(names = "--json", hidden = true)
    boolean json;

    @Override
    public String name() {
        return "state";
    }

    @Override
    public ExitCode run(Workbench workbench, Terminal terminal) throws UserException {
        try (LogSession session = paths.open(workbench, List.of())) {
            session.read();
            new ReadProblemsReport(session.problems(), session.passedOver()).printToStandardError(terminal);
            List<Match> all = session.matches();
            List<Match> candidates = withThePeer(match.narrow(all, paths.given()));
            if (candidates.size() > 1) {
                throw new UserException("The logs hold " + MatchChoiceOption.list(all) + ". Choose one with --match.");
            }
            Match chosen = candidates.getFirst();
            RequestedPass pass = RequestedPass.of(peer(chosen), frame, ordinal);
            JsonPrettyPrinter.print(chosen.states().get(pass.state()), terminal);
            pass.caveat().ifPresent(terminal::note);
            return ExitCode.OK;
        } catch (UnreadableException e) {
            throw new UserException("The state of frame " + frame + " cannot be read. " + e.problem());
        }
    }

    private List<Match> withThePeer(List<Match> matches) throws UserException {
        List<Match> having = matches.stream()
                .filter(each -> peerName == null || each.peer(peerName).isPresent())
                .toList();
        if (having.isEmpty()) {
            List<String> names = matches.stream()
                    .flatMap(each -> each.peerNames().stream())
                    .distinct()
                    .toList();
            throw new UserException("There is no peer " + peerName + ". The logs hold " + Wording.list(names) + ".");
        }
        return having;
    }

    private Peer peer(Match chosen) throws UserException {
        if (peerName != null) {
            return chosen.peer(peerName).orElseThrow();
        }
        if (chosen.peers().size() > 1) {
            throw new UserException(
                    "The logs hold the peers " + Wording.list(chosen.peerNames()) + ". Choose one with --peer.");
        }
        return chosen.peers().getFirst();
    }
}

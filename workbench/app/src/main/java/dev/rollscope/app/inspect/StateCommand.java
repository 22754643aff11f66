package dev.rollscope.app.inspect;

import dev.rollscope.analysis.index.FrameSet;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.FrameSettledStatus;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.api.Command;
import dev.rollscope.api.ExitCode;
import dev.rollscope.api.Terminal;
import dev.rollscope.cli.FrameArgumentParser;
import dev.rollscope.cli.JsonPrettyPrinter;
import dev.rollscope.cli.LogPathArguments;
import dev.rollscope.cli.MatchChoiceOption;
import dev.rollscope.cli.ReadProblemsReport;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.LongStream;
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
            converter = FrameArgumentParser.class,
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
            throw new UserException(
                    "There is no peer " + peerName + ". The logs hold " + MessagePhrases.list(names) + ".");
        }
        return having;
    }

    private Peer peer(Match chosen) throws UserException {
        if (peerName != null) {
            return chosen.peer(peerName).orElseThrow();
        }
        if (chosen.peers().size() > 1) {
            throw new UserException(
                    "The logs hold the peers " + MessagePhrases.list(chosen.peerNames()) + ". Choose one with --peer.");
        }
        return chosen.peers().getFirst();
    }

    /** The pass whose state the user asked for. If it has none, the error says which passes or frames do. */
    private record RequestedPass(Peer peer, long frame, int pass) {

        static RequestedPass of(Peer peer, long frame, @Nullable Integer ordinal) throws UserException {
            if (!peer.recording().holds(Feature.STATES)) {
                throw new UserException("The log of " + peer.name() + " holds no states. "
                        + peer.recording().format().adviceFor(Feature.STATES));
            }
            int[] passes = peer.index().rowsOf(frame);
            if (passes.length == 0) {
                String span = peer.frames().span().map(MessagePhrases::frames).orElse("no frames");
                throw new UserException("The log of " + peer.name() + " has no frame " + frame + "; it spans " + span
                        + "." + nearest(peer, frame));
            }
            if (ordinal != null && (ordinal < 1 || ordinal > passes.length)) {
                throw new UserException("Frame " + frame + " has no pass " + ordinal + ": " + peer.name()
                        + " simulated it in " + MessagePhrases.count(passes.length, "pass") + ", counted from 1.");
            }
            return new RequestedPass(
                    peer, frame, ordinal == null ? peer.standingPass(frame).orElseThrow() : passes[ordinal - 1]);
        }

        StateRef state() throws UserException {
            StateRef state = peer.state(pass);
            if (state != null) {
                return state;
            }
            List<String> others = Arrays.stream(peer.index().rowsOf(frame))
                    .filter(other -> hasState(peer, other))
                    .mapToObj(other -> "--pass " + peer.ordinal(other))
                    .toList();
            throw new UserException("The log of " + peer.name() + " has no state for " + describe() + "."
                    + (others.isEmpty()
                            ? nearest(peer, frame)
                            : " There is one for " + MessagePhrases.list(others) + "."));
        }

        /** Why this state may not be what finally happened. */
        Optional<String> caveat() {
            if (!peer.standingPass(frame).equals(OptionalInt.of(pass))) {
                return Optional.of("This is " + describe() + ", which is not settled: another pass replaced it.");
            }
            FrameSettledStatus status = peer.status(frame);
            return status == FrameSettledStatus.SETTLED
                    ? Optional.empty()
                    : Optional.of("This is " + describe() + ", which is not settled: " + status.label() + ".");
        }

        private String describe() {
            int count = peer.index().rowsOf(frame).length;
            return "frame " + frame + (count == 1 ? "" : ", pass " + peer.ordinal(pass) + " of " + count);
        }

        private static String nearest(Peer peer, long frame) {
            FrameSet all = peer.index().frames();
            FrameSet logged = all.where(
                    slot -> hasState(peer, peer.standingPass(all.at(slot)).orElseThrow()));
            List<String> nearest = LongStream.concat(logged.before(frame).stream(), logged.after(frame).stream())
                    .mapToObj(Long::toString)
                    .toList();
            return nearest.isEmpty() ? "" : " Nearest with a state: " + MessagePhrases.list(nearest) + ".";
        }

        private static boolean hasState(Peer peer, int pass) {
            StateRef state = peer.state(pass);
            return state != null && !state.isLost();
        }
    }
}

package dev.rollscope.plugins.replay.script;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.session.io.UserException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A peer of the logged match, and the run that should reproduce it.
 *
 * @param lastFrame the last frame that this run can explain: a later resync replaced the peer's state
 */
public record PeerToReproduce(Peer peer, ReplayRunSetup setup, long lastFrame) {
    /** The key in a header's {@code meta} under which a kept run says what the replay found. */
    public static final String RESULT_KEY = "rollscopeReplay";

    private static final int MAX_FRAMES = 5_000_000;
    /** A log that skips frames more often than this does so by design. */
    private static final long MIN_PASSES_PER_ABSENCE = 100;

    /** A peer's start from a snapshot of {@code frame}. {@code nextPass} is the first pass after it. */
    private record Resync(long frame, int nextPass) {}

    /** {@code commands} gives the build for a peer's name. */
    public static List<PeerToReproduce> ofMatch(MatchAnalysis logs, Function<String, List<String>> commands)
            throws UserException {
        Match match = logs.match();
        FrameRange frames = framesWithInputs(logs, framesOf(match));
        List<ReplayInputs> inputs = ReplayInputs.ofPeers(match, frames);
        List<ReplayRunSetup> plain = new ArrayList<>();
        for (Peer peer : match.peers()) {
            ReplayInputs own = inputs.get(plain.size());
            plain.add(new ReplayRunSetup(
                    commands.apply(peer.name()),
                    settingsOf(peer),
                    playersOf(peer),
                    own,
                    ReplayRollbackSchedule.NONE,
                    null));
            for (String name : Stream.concat(Stream.of(peer.name()), own.players().stream())
                    .toList()) {
                if (name.chars().anyMatch(Character::isISOControl)) {
                    throw new UserException(peer.recording().origin().file() + ": the name " + JsonPrinter.quoted(name)
                            + " has a tab or another control character, which a script cannot hold.");
                }
            }
        }
        long desync = logs.divergence().map(Divergence::frame).orElse(frames.last());
        return IntStream.range(0, plain.size())
                .mapToObj(at -> withHistory(match, at, plain, desync))
                .toList();
    }

    /** Every frame from the first that any log has to the last that any peer settled, or logged only inputs for. */
    private static FrameRange framesOf(Match match) throws UserException {
        List<Peer> logs = Stream.concat(match.peers().stream(), match.inputLogs().stream())
                .toList();
        OptionalLong first = logs.stream()
                .flatMap(log -> Stream.of(log.frames(), log.receivedInputs().frames()))
                .flatMap(set -> set.span().stream())
                .mapToLong(FrameRange::first)
                .min();
        OptionalLong last = match.peers().stream()
                .flatMap(peer -> peer.settledFrames().span().stream())
                .mapToLong(FrameRange::last)
                .max();
        if (match.peers().stream().allMatch(peer -> peer.passes().size() == 0)) {
            last = logs.stream()
                    .flatMap(log -> log.frames().span().stream())
                    .mapToLong(FrameRange::last)
                    .max();
        }
        if (first.isEmpty() || last.isEmpty()) {
            throw new UserException("The logs hold no settled frame, so there is nothing to replay.");
        }
        FrameRange frames = new FrameRange(first.getAsLong(), last.getAsLong());
        if (frames.length() > MAX_FRAMES) {
            throw new UserException("The logs span " + MessagePhrases.frames(frames)
                    + ", and a replay can have at most " + MessagePhrases.count(MAX_FRAMES, "frame") + ".");
        }
        return frames;
    }

    /**
     * A log that is cut short takes with it the inputs that only it has, and the frames after that cannot be
     * reproduced.
     * They are still tried if the desync lies there.
     */
    private static FrameRange framesWithInputs(MatchAnalysis logs, FrameRange frames) {
        long desync = logs.divergence()
                .map(divergence -> logs.comparison().hashFrame().orElse(divergence.frame()))
                .orElse(frames.first());
        long last = ReplayInputs.soleSources(logs.match(), frames).stream()
                .filter(log -> !log.recording().closed())
                .flatMapToLong(
                        log -> Stream.of(log.frames(), log.receivedInputs().frames())
                                .flatMap(set -> set.span().stream())
                                .mapToLong(FrameRange::last)
                                .max()
                                .stream())
                .filter(end -> end >= desync && frames.contains(end))
                .min()
                .orElse(frames.last());
        return new FrameRange(frames.first(), last);
    }

    private static StructValue settingsOf(Peer peer) {
        StructValue meta = peer.recording().header().meta();
        StructValue.Builder settings = StructValue.builder();
        meta.keys().stream()
                .filter(key -> !key.equals(RESULT_KEY))
                .forEach(key -> settings.put(key, requireNonNull(meta.get(key))));
        return settings.build();
    }

    private static ReplayRunSetup.LocalPlayers playersOf(Peer peer) {
        RecordingHeader header = peer.recording().header();
        Value logged = header.driverFields().get("players");
        return new ReplayRunSetup.LocalPlayers(
                Objects.requireNonNullElse(header.peer(), peer.name()),
                logged != null ? logged : playerList(header.localPlayers(), null));
    }

    /** Ids that look like numbers are written as numbers, unless the logged list {@code like} has them in quotes. */
    public static Value playerList(List<String> ids, @Nullable Value like) {
        boolean quoted = like instanceof Value.Seq list && list.items().stream().anyMatch(Value.Text.class::isInstance);
        return new Value.Seq(
                ids.stream()
                        .<Value>map(id -> !quoted && id.matches("0|[1-9]\\d{0,17}")
                                ? new Value.Int(Long.parseLong(id))
                                : new Value.Text(id))
                        .toList(),
                ListAlignment.BY_INDEX);
    }

    /** Adds the join that last came before the desync, and the rollbacks since. */
    private static PeerToReproduce withHistory(Match match, int position, List<ReplayRunSetup> plain, long desync) {
        Peer peer = match.peers().get(position);
        ReplayRunSetup setup = plain.get(position);
        FrameRange frames = setup.inputs().frames();
        List<Resync> resyncs = resyncsOf(peer, frames);
        Resync join = resyncs.stream()
                .filter(resync -> resync.frame < desync)
                .reduce((_, later) -> later)
                .orElse(null);
        long end = resyncs.stream()
                .filter(resync -> resync.frame >= desync)
                .mapToLong(Resync::frame)
                .findFirst()
                .orElse(frames.last());
        long lastFrame = peer.settledFrames().before(end + 1).orElse(frames.first() - 1);
        if (join != null) {
            OptionalLong playedUntil = join.nextPass == 0
                    ? OptionalLong.empty()
                    : OptionalLong.of(peer.passes().frame(join.nextPass - 1));
            setup = setup.withJoin(new ReplayRunSetup.Join(join.frame, playedUntil, plain.get(donorFor(match, peer))));
        }
        ReplayRollbackSchedule rollbacks =
                ReplayRollbackSchedule.loggedBy(peer, join == null ? 0 : join.nextPass, lastFrame, setup.inputs());
        return new PeerToReproduce(peer, setup.withRollbacks(rollbacks), lastFrame);
    }

    /** A log that starts late or skips frames counts as a join too, since a shipped build may not log the restore. */
    private static List<Resync> resyncsOf(Peer peer, FrameRange frames) {
        Set<Integer> returns = returnsAfterAbsence(peer);
        return IntStream.range(0, peer.passes().size())
                .filter(pass -> pass == 0 || peer.followsResync(pass) || returns.contains(pass))
                .mapToObj(pass -> {
                    Event.Restore restore = peer.restoreBefore(pass);
                    long start = pass > 0 ? peer.passes().frame(pass) : firstFrameOf(peer);
                    return new Resync(restore != null && restore.fromServer() ? restore.frame() : start - 1, pass);
                })
                .filter(resync -> frames.contains(resync.frame))
                .toList();
    }

    /** The passes that follow skipped frames, in an undamaged log that has nearly every frame. */
    private static Set<Integer> returnsAfterAbsence(Peer peer) {
        Set<Integer> passes = IntStream.range(1, peer.passes().size())
                .filter(pass -> peer.passes().frame(pass) > peer.passes().frame(pass - 1) + 1)
                .boxed()
                .collect(Collectors.toSet());
        boolean rare = passes.size() * MIN_PASSES_PER_ABSENCE <= peer.passes().size();
        return rare && !peer.recording().events().contains(Event.Gap.class) ? passes : Set.of();
    }

    private static long firstFrameOf(Peer peer) {
        return Math.min(
                peer.frames().at(0),
                peer.receivedInputs().frames().span().map(FrameRange::first).orElse(Long.MAX_VALUE));
    }

    /** The server, or else the other peer that started first. A lone peer gets the snapshot from itself. */
    private static int donorFor(Match match, Peer joiner) {
        return match.peers()
                .indexOf(match.peers().stream()
                        .filter(peer -> !peer.equals(joiner) && peer.frames().size() > 0)
                        .min(Comparator.comparing(
                                        (Peer peer) -> peer.recording().header().role() != RecordingHeader.Role.SERVER)
                                .thenComparingLong(PeerToReproduce::firstFrameOf))
                        .orElse(joiner));
    }

    public String name() {
        return peer.name();
    }
}

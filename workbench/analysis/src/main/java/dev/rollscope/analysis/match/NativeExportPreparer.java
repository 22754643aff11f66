package dev.rollscope.analysis.match;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.StateCache;
import dev.rollscope.model.Event;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites a peer's recording so that, saved as a native log, it is settled and compared just as it is now. */
public final class NativeExportPreparer implements Recording.Visitor {
    private final Match match;
    private final Peer peer;
    private final Recording source;
    private final RecordingWriter copy;
    private final boolean byOutcomes;
    private final long lastSettled;

    private NativeExportPreparer(Match match, Peer peer) {
        this.match = match;
        this.peer = peer;
        source = peer.recording();
        copy = new RecordingWriter(source.origin(), source.format());
        byOutcomes = source.events().contains(Event.Outcome.class);
        lastSettled = peer.settledFrames().span().map(FrameRange::last).orElse(-Pass.MAX_FRAME);
    }

    /** The copy has the peer's name and this match id, and whole states in place of patches. */
    public static Recording of(Match match, Peer peer, @Nullable String id) {
        NativeExportPreparer converter = new NativeExportPreparer(match, peer);
        RecordingHeader.Builder header = peer.recording().header().toBuilder();
        header.match = id;
        header.peer = match.inputLogs().contains(peer) ? null : peer.name();
        header.local = match.mayLackLocalPatterns() ? List.of(PathPattern.parse("**")) : header.local;
        converter.copy.describe(header.build());
        peer.recording().replay(converter);
        if (peer.recording().closed()) {
            converter.copy.markClosed();
        }
        return converter.copy.snapshot();
    }

    @Override
    public void pass(int index) {
        Pass pass = source.passes().get(index);
        if (byOutcomes || !source.origin().trusted()) {
            // Exactly the frames that the engine declared final must come out settled.
            if (index == source.passes().size() - 1 || pass.confirmed().orElse(Long.MIN_VALUE) > lastSettled) {
                pass = pass.confirmedTo(lastSettled);
            }
            pass = pass.withResult(peer.hash(index), peer.state(index));
        }
        copy.add(pass.withResult(pass.hash(), whole(pass.state())));
    }

    @Override
    public void event(int index) {
        Event event = source.events().get(index);
        if (event instanceof Event.Restore restore) {
            copy.add(new Event.Restore(
                    restore.frame(),
                    restore.fromServer(),
                    restore.hash(),
                    whole(restore.state()),
                    restore.timeMs(),
                    restore.costMicros()));
        } else if (!(event instanceof Event.Outcome)) {
            copy.add(event);
        }
    }

    @Override
    public void arrival(int index) {
        copy.add(source.arrivals().get(index));
    }

    private @Nullable StateRef whole(@Nullable StateRef state) {
        return state == null || state.base() == null ? state : new Patched(state, match.states());
    }

    private record Patched(StateRef patch, StateCache states) implements StateRef {
        @Override
        public Value read() throws UnreadableException {
            return states.get(patch);
        }

        @Override
        public long digest() {
            return patch.digest();
        }

        @Override
        public int byteLength() {
            return patch.byteLength();
        }
    }
}

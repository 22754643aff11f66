package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.Value;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A record whose state is a {@code stateDelta}. Its text is rebuilt on demand from the whole state before it. */
final class DeltaStateRef extends JsonStateRef {
    private final JsonStateRef previous;
    private final Chain chain;
    private final int textLength;

    /** What the deltas after one whole state share. */
    static final class Chain {
        private final JsonStateRef whole;
        private final @Nullable SnapshotLayout layout;

        /** The text that was rebuilt last, so that a walk forward costs one delta a state. */
        private volatile SoftReference<Rebuilt> last = new SoftReference<>(null);

        Chain(JsonStateRef whole, @Nullable SnapshotLayout layout) {
            this.whole = whole;
            this.layout = layout;
        }
    }

    private record Rebuilt(JsonStateRef state, StateText text) {}

    DeltaStateRef(LogFile file, LogLine line, long digest, JsonStateRef previous, Chain chain, int textLength) {
        super(file, line, digest, null);
        this.previous = previous;
        this.chain = chain;
        this.textLength = textLength;
    }

    @Override
    NativeRecordFieldLocator rereadState() throws MalformedTextException, InvalidFieldException, UnreadableException {
        Rebuilt known = chain.last.get();
        Deque<DeltaStateRef> pending = new ArrayDeque<>();
        JsonStateRef link = this;
        while (link instanceof DeltaStateRef delta && (known == null || !link.equals(known.state))) {
            pending.push(delta);
            link = delta.previous;
        }
        StateText text = known != null && link.equals(known.state) ? known.text : StateText.of(link.reread());
        StateText spare = null;
        for (DeltaStateRef delta : pending) {
            StateText next = text.edited(delta.reread(), spare);
            // Another thread may be reading the remembered text.
            spare = known != null && text.equals(known.text) ? null : text;
            text = next;
        }
        chain.last = new SoftReference<>(new Rebuilt(this, text));
        return text.scan(new NativeRecordFieldLocator(), null);
    }

    @Override
    Value state(NativeRecordFieldLocator scanner) throws MalformedTextException, InvalidFieldException {
        return isBlob() ? BlobStateRef.decode(scanner, chain.layout) : super.state(scanner);
    }

    @Override
    boolean isBlob() {
        return chain.whole.isBlob();
    }

    @Override
    public int byteLength() {
        return textLength;
    }
}

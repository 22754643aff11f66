package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.FileProblemReporter;
import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.support.json.JsonDigester;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.layout.SnapshotLayout;
import org.jspecify.annotations.Nullable;

/**
 * Follows the state that a {@code stateDelta} applies to. It rebuilds each state's text while indexing, so that equal
 * states have equal digests however their peers wrote them.
 */
final class DeltaBaseTracker {
    /** It bounds the work to read one state, and how far a small file can expand. */
    private static final int MAX_IN_A_ROW = 1_000;

    private static final String UNTIL = ", so states are unknown until the next `state` or `blob`";

    private final LogFile file;
    private final FileProblemReporter problems;
    private @Nullable JsonStateRef base;
    private @Nullable Problem loss;

    /** Null until a delta follows the newest whole state, since most logs have none. */
    private @Nullable Run run;

    private static final class Run {
        final NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
        final DeltaStateRef.Chain chain;
        StateText text;

        @Nullable
        StateText spare;

        int deltas;

        Run(DeltaStateRef.Chain chain, StateText text) {
            this.chain = chain;
            this.text = text;
        }
    }

    DeltaBaseTracker(LogFile file, FileProblemReporter problems) {
        this.file = file;
        this.problems = problems;
    }

    <T extends JsonStateRef> T noteWhole(T state) {
        base = state;
        loss = null;
        run = null;
        return state;
    }

    /** The records lost at the current line may have held a state. The gap itself has been reported. */
    void noteGap() {
        base = null;
        loss = problems.here(Problem.Severity.DAMAGE, "the deltas after this line have lost their base" + UNTIL);
    }

    /** The next delta is reported as having no base. */
    void forget() {
        base = null;
    }

    /** The state of the record just scanned, or an {@link UnreadableLoggedState}. */
    StateRef apply(
            NativeRecordFieldLocator scanner, LogLine line, JsonDigester digester, @Nullable SnapshotLayout layout) {
        JsonStateRef previous = base;
        if (previous == null) {
            return loss != null
                    ? new UnreadableLoggedState(loss)
                    : lost("`stateDelta` has no state before it to apply to");
        }
        try {
            Run now = run != null
                    ? run
                    : new Run(new DeltaStateRef.Chain(previous, layout), StateText.of(previous.reread()));
            run = now;
            if (++now.deltas > MAX_IN_A_ROW) {
                return lost("`stateDelta` is past the limit of 1,000 in a row");
            }
            StateText text = now.text.edited(scanner, now.spare);
            now.spare = now.text;
            now.text = text;
            long digest =
                    text.scan(now.scanner, digester).digest(previous.isBlob() ? NativeField.BLOB : NativeField.STATE);
            base = new DeltaStateRef(file, line, digest, previous, now.chain, text.length());
            return base;
        } catch (InvalidFieldException e) {
            return lost(e.reason());
        } catch (MalformedTextException _) {
            return lost("`stateDelta` does not give valid JSON");
        } catch (UnreadableException e) {
            return lost(e.problem().message());
        }
    }

    private UnreadableLoggedState lost(String cause) {
        base = null;
        loss = problems.here(Problem.Severity.DAMAGE, cause + UNTIL);
        problems.report(Problem.Severity.DAMAGE, cause + UNTIL);
        return new UnreadableLoggedState(loss);
    }
}

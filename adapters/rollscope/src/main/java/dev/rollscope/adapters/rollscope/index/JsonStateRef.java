package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.parse.PassDetailsReader;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.support.dump.LogByteRange;
import dev.rollscope.adapters.support.json.JsonPathSeeker;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** A record on disk, whose state and details are read again on demand. There is one for each pass, so it is small. */
sealed class JsonStateRef implements StateRef, PassDetails.Ref permits BlobStateRef, DeltaStateRef {
    private final LogFile file;
    private final long offset;
    private final int length;
    private final int number;
    private final int checksum;
    private final long digest;
    private final @Nullable StateRef base;

    JsonStateRef(LogFile file, LogLine line, long digest, @Nullable StateRef base) {
        this.file = file;
        this.offset = line.offset();
        this.length = line.length();
        this.number = Math.clamp(line.number(), 1, Integer.MAX_VALUE);
        this.checksum = LogByteRange.checksum(line.buffer(), line.from(), length);
        this.digest = digest;
        this.base = base;
    }

    @Override
    public Value read() throws UnreadableException {
        try {
            return state(rereadState());
        } catch (MalformedTextException | InvalidFieldException e) {
            throw unreadable(Problem.Severity.DAMAGE, e.getMessage());
        }
    }

    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        try {
            NativeRecordFieldLocator scanner = rereadState();
            return scanner.has(NativeField.STATE)
                    ? new JsonPathSeeker(scanner.json(), NativeRecordFieldLocator.STATES)
                            .find(scanner.start(NativeField.STATE), path)
                    : path.in(state(scanner));
        } catch (MalformedTextException | InvalidFieldException e) {
            throw unreadable(Problem.Severity.DAMAGE, e.getMessage());
        }
    }

    @Override
    public PassDetails readDetails() throws UnreadableException {
        try {
            return PassDetailsReader.read(reread());
        } catch (MalformedTextException | InvalidFieldException e) {
            throw unreadable(Problem.Severity.NOTE, e.getMessage());
        }
    }

    @Override
    public long digest() {
        return digest;
    }

    @Override
    public int byteLength() {
        return length;
    }

    @Override
    public @Nullable StateRef base() {
        return base;
    }

    Value state(NativeRecordFieldLocator scanner) throws MalformedTextException, InvalidFieldException {
        return scanner.value(base == null ? NativeField.STATE : NativeField.PATCH);
    }

    boolean isBlob() {
        return false;
    }

    /** A record that has the state as a field. */
    NativeRecordFieldLocator rereadState() throws MalformedTextException, InvalidFieldException, UnreadableException {
        return reread();
    }

    final NativeRecordFieldLocator reread() throws MalformedTextException, UnreadableException {
        byte[] bytes = new LogByteRange(file, new Problem.Line(number), offset, length).read(checksum);
        NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
        scanner.scan(new LogLine(bytes, 0, length, number, offset, true), null);
        return scanner;
    }

    private UnreadableException unreadable(Problem.Severity severity, @Nullable String cause) {
        return new UnreadableException(file.problem(new Problem.Line(number), severity, String.valueOf(cause)));
    }
}

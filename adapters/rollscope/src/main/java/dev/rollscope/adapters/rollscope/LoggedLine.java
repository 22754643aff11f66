package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.JsonSeeker;
import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A record on disk, whose state and details are read again on demand. There is one for each pass, so it is small. */
sealed class LoggedLine implements StateRef, PassDetails.Ref permits LoggedBlob {
    private final LogFile file;
    private final long offset;
    private final int length;
    private final int number;
    private final int checksum;
    private final long digest;
    private final @Nullable StateRef base;

    LoggedLine(LogFile file, Line line, long digest, @Nullable StateRef base) {
        this.file = file;
        this.offset = line.offset();
        this.length = line.length();
        this.number = Math.clamp(line.number(), 1, Integer.MAX_VALUE);
        this.checksum = checksum(line.buffer(), line.from(), length);
        this.digest = digest;
        this.base = base;
    }

    @Override
    public Value read() throws UnreadableException {
        try {
            return state(reread());
        } catch (MalformedException | WrongFieldException e) {
            throw unreadable(Problem.Severity.DAMAGE, e.getMessage());
        }
    }

    @Override
    public @Nullable Value read(AttributePath path) throws UnreadableException {
        try {
            Members members = reread();
            return members.has(Field.STATE)
                    ? new JsonSeeker(members.json(), Members.STATES).find(members.start(Field.STATE), path)
                    : path.in(state(members));
        } catch (MalformedException | WrongFieldException e) {
            throw unreadable(Problem.Severity.DAMAGE, e.getMessage());
        }
    }

    @Override
    public PassDetails readDetails() throws UnreadableException {
        try {
            return DetailsReader.read(reread());
        } catch (MalformedException | WrongFieldException e) {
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

    Value state(Members members) throws MalformedException, WrongFieldException {
        return members.value(base == null ? Field.STATE : Field.PATCH);
    }

    private Members reread() throws MalformedException, UnreadableException {
        byte[] bytes = new byte[length];
        try {
            if (file.read(offset, bytes, 0, length) < length || checksum(bytes, 0, length) != checksum) {
                throw unreadable(Problem.Severity.DAMAGE, "the file has changed since it was opened");
            }
        } catch (IOException e) {
            throw unreadable(
                    Problem.Severity.DAMAGE,
                    "cannot be read again: " + Objects.requireNonNullElse(e.getMessage(), "the file is closed"));
        }
        Members members = new Members();
        members.scan(new Line(bytes, 0, length, number, offset, true), null);
        return members;
    }

    private static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    private UnreadableException unreadable(Problem.Severity severity, @Nullable String cause) {
        return new UnreadableException(file.problem(new Problem.Line(number), severity, String.valueOf(cause)));
    }
}

package dev.rollscope.adapters.rollscope;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.adapters.support.MalformedException;
import dev.rollscope.model.Arrival;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads one file from start to end, and hands each record to the recording of the match that it belongs to. */
final class FileIndexer implements LineReader.Listener {
    private enum Source {
        RING,
        SERVER
    }

    private static final Shape<Source> SOURCE = Shape.wordOf(Source.class);

    private final LogFile file;
    private final Reading reading;
    private final FileProblems problems;
    private final Members members = new Members();
    private final InputReader inputs = new InputReader(members);
    private final SideRecords sideRecords;
    private final RecordNumbers numbers = new RecordNumbers();
    private MatchWriter match;
    private boolean logsHashField;
    private boolean inUnknownVersion;
    private boolean readAny;

    FileIndexer(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        problems = new FileProblems(file, reading);
        sideRecords = new SideRecords(members, inputs, problems);
        match = new MatchWriter(file, 0, reading, problems);
    }

    /** {@code lines} is this indexer, or something that hands it the lines that are records. */
    void index(LineReader.Listener lines) {
        if (reading.mayGrow(file)) {
            LineReader reader = new LineReader(file, reading, lines);
            readOn(reader);
            reading.pause(file, () -> readOn(reader));
            return;
        }
        try {
            LineReader.read(file, reading, lines);
        } catch (IOException e) {
            problems.moveTo(problems.line() + 1);
            damaged("cannot be read from here on: " + e.getMessage());
        }
        match.finish();
        problems.finish();
        if (lines instanceof ConsoleLog console) {
            problems.reportOfFile(
                    Problem.Severity.NOTE,
                    "is a console log; lines without a Rollscope record: " + console.otherLines());
        }
        // A console that the game printed no record to is no peer's log.
        if (!readAny && !inUnknownVersion && !(lines instanceof ConsoleLog && problems.line() == 0)) {
            problems.reportOfFile(Problem.Severity.UNREADABLE, "holds no record that can be read");
        }
    }

    private void readOn(LineReader lines) {
        try {
            lines.readOn();
        } catch (IOException _) {
            // It is being written over, which whoever follows it notices next.
        }
    }

    @Override
    public void line(Line line) {
        problems.moveTo(line.number());
        try {
            members.scan(line, match.digester());
            long missing = numbers.missingBefore(members);
            if (missing > 0) {
                damaged(records(missing) + " went missing before this line, as the numbers in " + Field.NUMBER
                        + " show");
            }
            record(line);
        } catch (MalformedException e) {
            if (!line.terminated() && members.json().stoppedShort()) {
                problems.report(Problem.Severity.CUT, "last line is cut short");
                match.markCut();
            } else {
                salvageHeader();
                numbers.damaged();
                damaged(e.reason());
            }
        } catch (WrongFieldException e) {
            damaged(e.reason());
        }
    }

    @Override
    public void tooLong(long number) {
        problems.moveTo(number);
        numbers.damaged();
        damaged(LineReader.TOO_LONG);
    }

    @Override
    public void chunkDone() {
        match.publish();
    }

    private void damaged(String cause) {
        if (!inUnknownVersion) {
            problems.report(Problem.Severity.DAMAGE, cause);
            match.addGap();
        }
    }

    /** Every field of a record is read before any of it is added, so that a damaged one leaves only a gap. */
    private void record(Line line) throws MalformedException, WrongFieldException {
        String name = inputs.optionalName(Field.TYPE);
        RecordType type = RecordType.named(name);
        if (inUnknownVersion && type != RecordType.HEADER) {
            return;
        }
        if (type == null) {
            problems.skippedRecord(String.valueOf(name));
            if (members.has(Field.FRAME)) {
                match.skipped(List.of(String.valueOf(name)));
            }
            return;
        }
        Field conflicting = members.dropConflictingResult();
        if (members.opensWith(Field.SHED, 't')) {
            problems.noteOnce(
                    Field.SHED,
                    "the recorder had no room for a state and left it out, here and wherever a record has "
                            + Field.SHED);
        }
        switch (type) {
            case PASS -> pass(line);
            case HEADER -> header();
            case INPUT -> input();
            case RESTORE -> restore(line);
            case SNAPSHOT -> snapshot(line);
            case GAP -> gap();
            case END -> match.markEnded();
            case PACKET, SYNC, METRIC, MARK -> sideRecords.read(type).ifPresent(match::add);
        }
        if (conflicting != null) {
            damaged(conflicting + " is given twice, with different values");
        }
        if (!inUnknownVersion) {
            readAny = true;
            match.markReadable();
            problems.skippedFields(members.foreignTo(type));
        }
    }

    /** Losing a header whole would run two matches together, or show local state as a desync. */
    private void salvageHeader() {
        members.keepOnlyWholeMembers();
        if (members.legibleType() == RecordType.HEADER) {
            header();
        }
    }

    private void header() {
        HeaderReader reader =
                new HeaderReader(members, problems, reading.layout().isPresent());
        inUnknownVersion = !reader.isKnownVersion();
        if (!inUnknownVersion) {
            match = match.headedBy(reader.read());
        }
    }

    private void pass(Line line) throws MalformedException, WrongFieldException {
        long frame = members.required(Field.FRAME, Shape.FRAME);
        Long confirmed = members.optional(Field.CONFIRMED, Shape.INTEGER);
        Hash hash = hashOfPass();
        Inputs used = inputs.ofPass();
        double time = problems.measure(members, Field.T);
        double cost = problems.measure(members, Field.US);
        Field stateField = members.stateField(RecordType.PASS);
        boolean detailed = DetailsReader.survey(members, problems);

        match = match.runningFrame(frame);
        StateRef state = match.state(frame, stateField, members, line);
        PassDetails.Ref details = null;
        if (detailed) {
            details =
                    state instanceof LoggedLine shared ? shared : new LoggedLine(file, line, StateRef.NO_DIGEST, null);
            if (members.opensWith(Field.PROBES, '[')) {
                match.declare(Feature.PROBES);
            }
        }
        OptionalLong upTo = confirmed == null
                ? OptionalLong.empty()
                : OptionalLong.of(Math.clamp(confirmed, -Pass.MAX_FRAME, Pass.MAX_FRAME));
        match.add(new Pass(frame, time, cost, upTo, used, hash, state, details));
        match.skipped(members.foreignTo(RecordType.PASS));
    }

    /** A field such as {@code checksum} is the hash, unless the log has shown that it uses {@code hash} for that. */
    private @Nullable Hash hashOfPass() throws MalformedException, WrongFieldException {
        logsHashField |= members.has(Field.HASH);
        Hash hash = logsHashField || !members.has(Field.CHECKSUM)
                ? members.optional(Field.HASH, Shape.HASH)
                : problems.dispensable(members, Field.CHECKSUM, Shape.HASH).orElse(null);
        return hash != null && members.opensWith(Field.PARTIAL_HASH, 't') ? new Hash.Partial(hash) : hash;
    }

    private void input() throws MalformedException, WrongFieldException {
        Arrival arrival = new Arrival(
                members.required(Field.FRAME, Shape.FRAME),
                inputs.name(Field.PLAYER),
                inputs.value(),
                problems.measure(members, Field.T));

        match.add(arrival);
    }

    private void restore(Line line) throws MalformedException, WrongFieldException {
        long frame = members.required(Field.FRAME, Shape.FRAME);
        match.add(new Event.Restore(
                frame,
                members.optional(Field.SOURCE, SOURCE) == Source.SERVER,
                members.optional(Field.HASH, Shape.HASH),
                match.state(frame, members.stateField(RecordType.RESTORE), members, line),
                problems.measure(members, Field.T),
                problems.measure(members, Field.US)));
    }

    private void snapshot(Line line) throws MalformedException, WrongFieldException {
        long frame = members.required(Field.FRAME, Shape.FRAME);
        Integer pass = members.optional(Field.PASS, Shape.POSITIVE);
        StateRef state = match.state(frame, members.stateField(RecordType.SNAPSHOT), members, line);
        if (state != null) {
            match.add(new Event.Snapshot(frame, pass == null ? OptionalInt.empty() : OptionalInt.of(pass), state));
        } else if (!members.has(Field.SHED)) {
            throw new WrongFieldException(Field.STATE, "is missing");
        }
    }

    private void gap() throws MalformedException {
        String dropped = problems.dispensable(members, Field.COUNT, Shape.INTEGER)
                .map(FileIndexer::records)
                .orElse("records");
        damaged("the recorder dropped " + dropped + " here");
    }

    private static String records(long count) {
        return count == 1 ? "1 record" : count + " records";
    }
}

package dev.rollscope.adapters.rollscope.index;

import dev.rollscope.adapters.rollscope.parse.ConsoleLogRecordExtractor;
import dev.rollscope.adapters.rollscope.parse.FileProblemReporter;
import dev.rollscope.adapters.rollscope.parse.InputAndNameReader;
import dev.rollscope.adapters.rollscope.parse.NativeHeaderReader;
import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.parse.PassDetailsReader;
import dev.rollscope.adapters.rollscope.parse.TelemetryRecordReader;
import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.InputArrival;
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
public final class NativeLogIndexer implements LogLineReader.Listener {
    private enum Source {
        RING,
        SERVER
    }

    private static final NativeFieldType<Source> SOURCE = NativeFieldType.wordOf(Source.class);

    private final LogFile file;
    private final Reading reading;
    private final NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
    private final FileProblemReporter problems;
    private final InputAndNameReader inputs = new InputAndNameReader(scanner);
    private final TelemetryRecordReader telemetry;
    private final RecordNumbers numbers = new RecordNumbers();
    private NativeRecordingBuilder match;
    private boolean logsHashField;
    private boolean inUnknownVersion;
    private boolean readAny;

    public NativeLogIndexer(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        problems = new FileProblemReporter(file, reading, scanner);
        telemetry = new TelemetryRecordReader(scanner, inputs, problems);
        match = new NativeRecordingBuilder(file, 0, reading, problems);
    }

    /** {@code lines} is this indexer, or something that hands it the lines that are records. */
    public void index(LogLineReader.Listener lines) {
        if (reading.mayGrow(file)) {
            LogLineReader reader = new LogLineReader(file, reading, lines);
            readOn(reader);
            reading.pause(file, () -> readOn(reader));
            return;
        }
        try {
            LogLineReader.read(file, reading, lines);
        } catch (IOException e) {
            problems.moveTo(problems.line() + 1);
            damaged("cannot be read from here on: " + e.getMessage());
        }
        match.finish();
        problems.finish();
        if (lines instanceof ConsoleLogRecordExtractor console) {
            problems.reportOfFile(
                    Problem.Severity.NOTE,
                    "is a console log; lines without a Rollscope record: " + console.otherLines());
        }
        // A console log without any record is not a peer's log, so it is not reported as lost.
        if (!readAny && !inUnknownVersion && !(lines instanceof ConsoleLogRecordExtractor && problems.line() == 0)) {
            problems.reportOfFile(Problem.Severity.UNREADABLE, "holds no record that can be read");
        }
    }

    private void readOn(LogLineReader lines) {
        try {
            lines.readAppended();
        } catch (IOException _) {
            // The file is being overwritten. The code that follows live logs notices that at its next poll.
        }
    }

    @Override
    public void line(LogLine line) {
        problems.moveTo(line.number());
        try {
            scanner.scan(line, match.digester());
            long missing = numbers.missingBefore(scanner);
            if (missing > 0) {
                damaged(records(missing) + " went missing before this line, as the numbers in " + NativeField.NUMBER
                        + " show");
            } else if (missing < 0) {
                match.noteDisorder();
            }
            record(line);
        } catch (MalformedTextException e) {
            if (!line.terminated() && scanner.json().stoppedShort()) {
                problems.report(Problem.Severity.CUT, "last line is cut short");
                match.markCut();
            } else {
                salvageHeader();
                numbers.damaged();
                damaged(e.reason());
            }
        } catch (InvalidFieldException e) {
            damaged(e.reason());
        }
    }

    @Override
    public void tooLong(long number) {
        problems.moveTo(number);
        numbers.damaged();
        damaged(LogLineReader.TOO_LONG);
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
    private void record(LogLine line) throws MalformedTextException, InvalidFieldException {
        String name = inputs.optionalName(NativeField.TYPE);
        NativeRecordType type = NativeRecordType.named(name);
        if (inUnknownVersion && type != NativeRecordType.HEADER) {
            return;
        }
        if (type == null) {
            problems.skippedRecord(String.valueOf(name));
            if (scanner.has(NativeField.FRAME)) {
                match.noteUnreadFields(List.of(String.valueOf(name)));
            }
            return;
        }
        NativeField conflicting = scanner.dropConflictingResult();
        if (scanner.opensWith(NativeField.SHED, 't')) {
            problems.noteOnce(
                    NativeField.SHED,
                    "the recorder had no room for a state and left it out, here and wherever a record has "
                            + NativeField.SHED);
        }
        switch (type) {
            case PASS -> pass(line);
            case HEADER -> header();
            case INPUT -> input();
            case RESTORE -> restore(line);
            case SNAPSHOT -> snapshot(line);
            case GAP -> gap();
            case END -> match.markEnded();
            case PACKET, SYNC, METRIC, MARK -> telemetry.read(type).ifPresent(match::add);
        }
        if (conflicting != null) {
            damaged(conflicting + " is given twice, with different values");
        }
        if (!inUnknownVersion) {
            readAny = true;
            match.markReadable();
            problems.skippedFields(scanner.unknownKeys(type));
        }
    }

    /** Keeps what is readable of a damaged header. Losing it would merge two matches, or compare local attributes. */
    private void salvageHeader() {
        scanner.dropUnfinishedField();
        if (scanner.typeIfReadable() == NativeRecordType.HEADER) {
            header();
        }
    }

    private void header() {
        NativeHeaderReader reader =
                new NativeHeaderReader(scanner, problems, reading.layout().isPresent());
        inUnknownVersion = !reader.isKnownVersion();
        if (!inUnknownVersion) {
            match = match.forHeader(reader.read());
        }
    }

    private void pass(LogLine line) throws MalformedTextException, InvalidFieldException {
        long frame = scanner.required(NativeField.FRAME, NativeFieldType.FRAME);
        Long confirmed = scanner.optional(NativeField.CONFIRMED, NativeFieldType.INTEGER);
        Hash hash = hashOfPass();
        Inputs used = inputs.ofPass();
        double time = problems.finiteOrNaN(NativeField.T);
        double cost = problems.finiteOrNaN(NativeField.US);
        NativeField stateField = scanner.stateField(NativeRecordType.PASS);
        boolean detailed = PassDetailsReader.check(scanner, problems);

        match = match.forFrame(frame);
        StateRef state = match.state(frame, stateField, scanner, line);
        PassDetails.Ref details = null;
        if (detailed) {
            details = state instanceof JsonStateRef shared
                    ? shared
                    : new JsonStateRef(file, line, StateRef.NO_DIGEST, null);
        }
        if (scanner.opensWith(NativeField.PROBES, '[')) {
            match.declare(Feature.PROBES);
            details = detailed ? details : () -> PassDetails.NO_CALLS;
        }
        OptionalLong upTo = confirmed == null
                ? OptionalLong.empty()
                : OptionalLong.of(Math.clamp(confirmed, -Pass.MAX_FRAME, Pass.MAX_FRAME));
        match.add(new Pass(frame, time, cost, upTo, used, hash, state, details));
        match.noteUnreadFields(scanner.unknownKeys(NativeRecordType.PASS));
    }

    /** A field such as {@code checksum} is the hash, unless the log has shown that it uses {@code hash} for that. */
    private @Nullable Hash hashOfPass() throws MalformedTextException, InvalidFieldException {
        logsHashField |= scanner.has(NativeField.HASH);
        Hash hash = logsHashField || !scanner.has(NativeField.CHECKSUM)
                ? scanner.optional(NativeField.HASH, NativeFieldType.HASH)
                : problems.optionalOrNote(NativeField.CHECKSUM, NativeFieldType.HASH)
                        .orElse(null);
        return hash != null && scanner.opensWith(NativeField.PARTIAL_HASH, 't') ? new Hash.Partial(hash) : hash;
    }

    private void input() throws MalformedTextException, InvalidFieldException {
        long frame = scanner.required(NativeField.FRAME, NativeFieldType.FRAME);
        String player = inputs.name(NativeField.PLAYER);
        match.add(new InputArrival(frame, player, inputs.value(), problems.finiteOrNaN(NativeField.T)));
    }

    private void restore(LogLine line) throws MalformedTextException, InvalidFieldException {
        long frame = scanner.required(NativeField.FRAME, NativeFieldType.FRAME);
        match.add(new Event.Restore(
                frame,
                scanner.optional(NativeField.SOURCE, SOURCE) == Source.SERVER,
                scanner.optional(NativeField.HASH, NativeFieldType.HASH),
                match.state(frame, scanner.stateField(NativeRecordType.RESTORE), scanner, line),
                problems.finiteOrNaN(NativeField.T),
                problems.finiteOrNaN(NativeField.US)));
    }

    private void snapshot(LogLine line) throws MalformedTextException, InvalidFieldException {
        long frame = scanner.required(NativeField.FRAME, NativeFieldType.FRAME);
        Integer pass = scanner.optional(NativeField.PASS, NativeFieldType.POSITIVE);
        StateRef state = match.state(frame, scanner.stateField(NativeRecordType.SNAPSHOT), scanner, line);
        if (state != null) {
            PassDetails.Ref probes = null;
            if (scanner.opensWith(NativeField.PROBES, '[')) {
                match.declare(Feature.PROBES);
                probes = new JsonStateRef(file, line, StateRef.NO_DIGEST, null);
            }
            match.add(new Event.Snapshot(
                    frame, pass == null ? OptionalInt.empty() : OptionalInt.of(pass), state, probes));
        } else if (!scanner.has(NativeField.SHED)) {
            throw new InvalidFieldException(NativeField.STATE, "is missing");
        }
    }

    private void gap() throws MalformedTextException {
        String dropped = problems.optionalOrNote(NativeField.COUNT, NativeFieldType.INTEGER)
                .map(NativeLogIndexer::records)
                .orElse("records");
        damaged("the recorder dropped " + dropped + " here");
    }

    private static String records(long count) {
        return count == 1 ? "1 record" : count + " records";
    }

    /** Checks the sequence numbers that a recorder gives its records, to detect lines that were silently dropped. */
    private static final class RecordNumbers {
        private long expected;
        private boolean afterDamage;

        /** How many records are missing before the one just scanned. Below 0 if the numbers fall, as at a restart. */
        long missingBefore(NativeRecordFieldLocator scanner) throws MalformedTextException {
            Long number = scanner.has(NativeField.NUMBER) ? scanner.wholeNumber(NativeField.NUMBER) : null;
            if (number == null) {
                return 0;
            }
            long missing = afterDamage ? 0 : number - expected;
            expected = number + 1;
            afterDamage = false;
            return missing;
        }

        /** A damaged line has been reported already, so its lost number is not reported again. */
        void damaged() {
            afterDamage = true;
        }
    }
}

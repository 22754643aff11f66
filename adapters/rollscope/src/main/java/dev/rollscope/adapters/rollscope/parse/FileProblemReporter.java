package dev.rollscope.adapters.rollscope.parse;

import dev.rollscope.adapters.rollscope.schema.InvalidFieldException;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.JsonPrinter;
import dev.rollscope.model.value.Value;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports one file's problems at the line being read, and limits notes that would repeat on every line. */
public final class FileProblemReporter {
    private static final int MAX_NOTES = 50;
    private static final int NAMED_SKIPS = 5;
    private static final int NAME_CHARACTERS = 40;

    private final LogFile file;
    private final Reading reading;
    private final NativeRecordFieldLocator scanner;
    private final Set<NativeField> noted = EnumSet.noneOf(NativeField.class);
    private final Skipped records = new Skipped("record", "of unknown type");
    private final Skipped fields = new Skipped("field", "of unknown name");
    private long line;
    private long notes;

    public FileProblemReporter(LogFile file, Reading reading, NativeRecordFieldLocator scanner) {
        this.scanner = scanner;
        this.file = file;
        this.reading = reading;
    }

    public void moveTo(long line) {
        this.line = line;
    }

    public long line() {
        return line;
    }

    /** A problem at the current line, not yet reported. */
    public Problem here(Problem.Severity severity, String message) {
        return file.problem(new Problem.Line(line), severity, message);
    }

    public Problem report(Problem.Severity severity, String message) {
        Problem problem = here(severity, message);
        if (severity != Problem.Severity.NOTE || ++notes <= MAX_NOTES) {
            reading.report(problem);
        }
        return problem;
    }

    public void reportOfFile(Problem.Severity severity, String message) {
        reading.report(file.problem(severity, message));
    }

    /** Reports data that was already lost in the logs from which this one was converted. */
    void reportUnread(String name, String cause) {
        reading.report(new Problem(name, Problem.Severity.UNREADABLE, cause));
    }

    /** A mistake in a print statement recurs on every line, so each field is noted once. */
    public void noteOnce(NativeField field, String message) {
        if (noted.add(field)) {
            report(Problem.Severity.NOTE, message);
        }
    }

    void noteLeftOut(NativeField field, InvalidFieldException cause) {
        noteOnce(field, cause.reason() + "; it is left out wherever that happens");
    }

    /** Reads a field that no verdict depends on. If it is invalid, it is left out and noted. */
    public <T> Optional<T> optionalOrNote(NativeField field, NativeFieldType<T> shape) throws MalformedTextException {
        try {
            return Optional.ofNullable(scanner.optional(field, shape));
        } catch (InvalidFieldException e) {
            noteLeftOut(field, e);
            return Optional.empty();
        }
    }

    /** A time or a cost; NaN if unknown. */
    public double finiteOrNaN(NativeField field) throws MalformedTextException {
        double number = optionalOrNote(field, NativeFieldType.NUMBER).orElse(Double.NaN);
        return Double.isFinite(number) ? number : Double.NaN;
    }

    public void skippedRecord(String type) {
        records.add(type);
    }

    public void skippedFields(List<String> keys) {
        for (int i = 0; i < keys.size(); i++) {
            fields.add(keys.get(i));
        }
    }

    public void finish() {
        List<String> skipped = Stream.of(records, fields)
                .filter(some -> some.count > 0)
                .map(Skipped::describe)
                .toList();
        if (!skipped.isEmpty()) {
            reportOfFile(Problem.Severity.NOTE, "skipped " + String.join(" and ", skipped));
        }
        if (notes > MAX_NOTES) {
            reportOfFile(Problem.Severity.NOTE, "notes not listed: " + (notes - MAX_NOTES));
        }
    }

    private static final class Skipped {
        private final String noun;
        private final String why;
        private final Set<String> names = new LinkedHashSet<>();
        private long count;

        Skipped(String noun, String why) {
            this.noun = noun;
            this.why = why;
        }

        void add(String name) {
            count++;
            if (names.size() <= NAMED_SKIPS) {
                names.add(name);
            }
        }

        String describe() {
            return count + " " + noun + (count == 1 ? " " : "s ") + why + " "
                    + names.stream()
                            .limit(NAMED_SKIPS)
                            .map(name -> JsonPrinter.brief(new Value.Text(name), NAME_CHARACTERS))
                            .collect(Collectors.joining(", ", "(", names.size() > NAMED_SKIPS ? ", …)" : ")"));
        }
    }
}

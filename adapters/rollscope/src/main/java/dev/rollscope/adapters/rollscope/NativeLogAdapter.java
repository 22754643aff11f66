package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.rollscope.index.NativeLogIndexer;
import dev.rollscope.adapters.rollscope.parse.ConsoleLogRecordExtractor;
import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeFieldType;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.adapters.support.text.MalformedTextException;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.FormatDetectionScore;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.layout.InvalidSnapshotLayoutException;
import dev.rollscope.model.layout.SnapshotLayout;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the native JSON Lines log. */
public final class NativeLogAdapter implements Adapter {

    @Override
    public String name() {
        return "Rollscope";
    }

    @Override
    public boolean claims(byte[] head) {
        if (!NativeLogDetector.mayHoldRecords(head)) {
            return false;
        }
        String text = NativeLogDetector.text(head);
        return NativeLogDetector.matches(text) || ConsoleLogRecordExtractor.isConsoleLog(text);
    }

    @Override
    public boolean claimsAfterOtherText(byte[] start) {
        return ConsoleLogRecordExtractor.holdsRecords(start);
    }

    /** A console log's first record may come after the head. As a companion, it does not keep other files out. */
    @Override
    public Optional<FormatDetectionScore> resembles(List<String> location, byte[] head) {
        return ConsoleLogRecordExtractor.hasBanner(NativeLogDetector.text(head))
                ? Optional.of(new FormatDetectionScore(FormatDetectionScore.Strength.COMPANION, Set.of(), false))
                : Optional.empty();
    }

    @Override
    public void prepare(List<LogFile> files, Reading reading) {
        for (LogFile file : files) {
            try {
                String first =
                        new String(file.head(), UTF_8).lines().findFirst().orElse("");
                byte[] record = first.substring(Math.max(0, first.indexOf('{'))).getBytes(UTF_8);
                if (first.contains("\"layout\"")
                        && NativeRecordFieldLocator.VALUES.read(record, 0, record.length)
                                instanceof StructValue header) {
                    Value match = Objects.requireNonNullElse(header.get(NativeField.MATCH.key), Value.NULL);
                    Value layout = Objects.requireNonNullElse(header.get(NativeField.LAYOUT.key), Value.NULL);
                    reading.shareLayout(NativeFieldType.name(match), new SnapshotLayout(layout));
                }
            } catch (IOException | MalformedTextException | InvalidSnapshotLayoutException _) {
                // It is reported when the file is read.
            }
        }
    }

    @Override
    public boolean readsFilesSeparately() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        reading.eachFile(files, file -> read(file, reading));
    }

    private static void read(LogFile file, Reading reading) throws IOException {
        byte[] head = file.head();
        boolean utf16 = NativeLogDetector.isUtf16(head);
        if (utf16 || LogLineReader.hasOnlyCarriageReturns(head)) {
            String cause = utf16
                    ? "the log is in UTF-16, as Windows PowerShell's > writes it; save it as UTF-8"
                    : LogLineReader.CARRIAGE_RETURNS;
            reading.report(file.problem(Problem.Severity.UNREADABLE, cause));
            reading.advance(file.size());
            return;
        }
        NativeLogIndexer indexer = new NativeLogIndexer(file, reading);
        String text = NativeLogDetector.text(head);
        boolean console = ConsoleLogRecordExtractor.isConsoleLog(text)
                || ConsoleLogRecordExtractor.hasBanner(text)
                || (head.length == HEAD_BYTES && !NativeLogDetector.matches(text));
        indexer.index(console ? new ConsoleLogRecordExtractor(indexer) : indexer);
    }
}

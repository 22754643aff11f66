package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.rollscope.parse.NativeRecordFieldLocator;
import dev.rollscope.adapters.rollscope.schema.NativeField;
import dev.rollscope.adapters.rollscope.schema.NativeRecordType;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.MalformedTextException;
import java.util.List;
import java.util.stream.Stream;

/** Recognises a native log by its first bytes, in particular among other JSON files. */
final class NativeLogDetector {
    private static final int CERTAIN = 2;
    private static final int LIKELY = 1;
    private static final int NONE = 0;
    private static final int FOREIGN = -1;

    private NativeLogDetector() {}

    static boolean isUtf16(byte[] head) {
        int mark = head.length < 2 ? 0 : Byte.toUnsignedInt(head[0]) << Byte.SIZE | Byte.toUnsignedInt(head[1]);
        return mark == 0xFFFE || mark == 0xFEFF;
    }

    /** A cheap test that rules out binary files. Keys may be written with escapes. */
    static boolean mayHoldRecords(byte[] head) {
        return isUtf16(head)
                || Stream.of("\"fr", "\"ty", "\"st", "\"pa", "\"bl", "\\u00")
                        .anyMatch(new String(head, ISO_8859_1)::contains);
    }

    static String text(byte[] head) {
        return new String(head, isUtf16(head) ? UTF_16 : UTF_8).replace("\uFEFF", "");
    }

    /** Needs one certain record or two likely ones. Damaged or unknown lines may lie around them. */
    static boolean matches(String text) {
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        if (lines.isEmpty() || lines.getFirst().strip().equals("[")) {
            return false;
        }
        // The inner lines of a pretty-printed document can look like records, but they are indented.
        boolean mayBeDocument = !lines.getFirst().strip().endsWith("}");
        // So can the items of a list that the first line leaves open, but they end in commas.
        boolean leftOpen = false;
        NativeRecordFieldLocator scanner = new NativeRecordFieldLocator();
        int total = 0;
        for (int i = 0; i < lines.size() && total < CERTAIN; i++) {
            String line = lines.get(i);
            if (i == 0 || !mayBeDocument || (line.startsWith("{") && !(leftOpen && line.endsWith(",")))) {
                int evidence = score(scanner, line.strip(), lines.size() == 1);
                if (evidence == FOREIGN) {
                    return false;
                }
                total += evidence;
                leftOpen |= i == 0 && scanner.json().stoppedShort();
            }
        }
        return total >= CERTAIN;
    }

    /** A line may be cut off if it is the {@code only} one, since it may be longer than the head. */
    private static int score(NativeRecordFieldLocator scanner, String text, boolean only) {
        byte[] bytes = text.getBytes(UTF_8);
        boolean sound = true;
        try {
            scanner.scan(new LogLine(bytes, 0, bytes.length, 0, 0, false), null);
        } catch (MalformedTextException e) {
            sound = only && scanner.json().stoppedShort();
        }
        // Godot's records and Rollscope's own reports.
        List<String> keys = scanner.unknownKeys(NativeRecordType.PASS);
        if (keys.contains("log_type") || (keys.contains("verdict") && !scanner.has(NativeField.HASH))) {
            return FOREIGN;
        }
        NativeRecordType type = scanner.typeIfReadable();
        if (type == null) {
            return NONE;
        }
        int foreign = scanner.unknownKeys(type).size();
        boolean inState =
                scanner.has(NativeField.STATE) || scanner.has(NativeField.PATCH) || scanner.has(NativeField.BLOB);
        if (type == NativeRecordType.PASS && !scanner.has(NativeField.FRAME)) {
            // A large state can push `frame` beyond the head.
            return sound && scanner.json().stoppedShort() && inState && foreign == 0 ? CERTAIN : NONE;
        }
        // A single object with unknown fields and no `state` is a state dump, not a log.
        boolean isDump = only && type == NativeRecordType.PASS && !inState;
        if (foreign > 0 && (scanner.knownCount() == 1 || isDump)) {
            return NONE;
        }
        return sound && (scanner.knownCount() > foreign || scanner.has(NativeField.HASH)) ? CERTAIN : LIKELY;
    }
}

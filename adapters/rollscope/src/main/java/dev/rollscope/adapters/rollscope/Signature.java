package dev.rollscope.adapters.rollscope;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.MalformedException;
import java.util.List;
import java.util.stream.Stream;

/** Tells a native log from other files, JSON ones above all, by its first bytes. */
final class Signature {
    private static final int CERTAIN = 2;
    private static final int LIKELY = 1;
    private static final int NONE = 0;
    private static final int FOREIGN = -1;

    private Signature() {}

    static boolean isUtf16(byte[] head) {
        int mark = head.length < 2 ? 0 : Byte.toUnsignedInt(head[0]) << Byte.SIZE | Byte.toUnsignedInt(head[1]);
        return mark == 0xFFFE || mark == 0xFEFF;
    }

    /** Spares binary files the closer look. A key may be spelled with escapes. */
    static boolean mayHoldRecords(byte[] head) {
        return isUtf16(head)
                || Stream.of("\"fr", "\"ty", "\"st", "\"pa", "\"bl", "\\u00")
                        .anyMatch(new String(head, ISO_8859_1)::contains);
    }

    static String text(byte[] head) {
        return new String(head, isUtf16(head) ? UTF_16 : UTF_8).replace("\uFEFF", "");
    }

    /** It takes one line that is certainly a record or two that likely are, anywhere among damaged or unknown ones. */
    static boolean matches(String text) {
        List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
        if (lines.isEmpty() || lines.getFirst().strip().equals("[")) {
            return false;
        }
        // The inner lines of a pretty-printed document can look like records, but they are indented.
        boolean mayBeDocument = !lines.getFirst().strip().endsWith("}");
        // So can the items of a list that the first line leaves open, but commas part them.
        boolean leftOpen = false;
        Members members = new Members();
        int total = 0;
        for (int i = 0; i < lines.size() && total < CERTAIN; i++) {
            String line = lines.get(i);
            if (i == 0 || !mayBeDocument || (line.startsWith("{") && !(leftOpen && line.endsWith(",")))) {
                int evidence = evidence(members, line.strip(), lines.size() == 1);
                if (evidence == FOREIGN) {
                    return false;
                }
                total += evidence;
                leftOpen |= i == 0 && members.json().stoppedShort();
            }
        }
        return total >= CERTAIN;
    }

    /** The only line in sight is excused for stopping short, since nothing better will come. */
    private static int evidence(Members members, String text, boolean only) {
        byte[] bytes = text.getBytes(UTF_8);
        boolean sound = true;
        try {
            members.scan(new Line(bytes, 0, bytes.length, 0, 0, false), null);
        } catch (MalformedException e) {
            sound = only && members.json().stoppedShort();
        }
        // Godot's records and Rollscope's own reports.
        List<String> keys = members.foreignTo(RecordType.PASS);
        if (keys.contains("log_type") || (keys.contains("verdict") && !members.has(Field.HASH))) {
            return FOREIGN;
        }
        RecordType type = members.legibleType();
        if (type == null) {
            return NONE;
        }
        int foreign = members.foreignTo(type).size();
        boolean inState = members.has(Field.STATE) || members.has(Field.PATCH) || members.has(Field.BLOB);
        if (type == RecordType.PASS && !members.has(Field.FRAME)) {
            // A large state can push `frame` out of sight.
            return sound && members.json().stoppedShort() && inState && foreign == 0 ? CERTAIN : NONE;
        }
        // A lone object with fields of its own in place of a state is a dump of one.
        boolean isDump = only && type == RecordType.PASS && !inState;
        if (foreign > 0 && (members.knownCount() == 1 || isDump)) {
            return NONE;
        }
        return sound && (members.knownCount() > foreign || members.has(Field.HASH)) ? CERTAIN : LIKELY;
    }
}

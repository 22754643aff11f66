package dev.rollscope.adapters.godot.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.godot.container.LittleEndianBytes;
import dev.rollscope.model.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads the parts of encoded Variants, and checks every length against the bytes that are left. For one thread. */
public final class GodotVariantCursor {
    /** Leaves room for the levels that a math type adds when decoded. */
    private static final int MAX_DEPTH = Value.MAX_DEPTH - 4;

    private static final @Nullable GodotVariantType[] GODOT_3_TYPES = typesById(GodotLogDialect.GODOT_3);
    private static final @Nullable GodotVariantType[] GODOT_4_TYPES = typesById(GodotLogDialect.GODOT_4);

    // Headers that are the same in both engines.
    private static final int BOOL = 1;
    private static final int INT = 2;
    private static final int FLOAT = 3;
    private static final int STRING = 4;
    private static final int WIDE_FLOAT = FLOAT | GodotVariantType.WIDE;

    private final int stringName;
    private final int dictionary;
    private final GodotLogDialect dialect;
    private final @Nullable GodotVariantType[] types;
    private byte[] bytes = new byte[0];
    private int position;
    private int limit;

    public GodotVariantCursor(GodotLogDialect dialect) {
        this.stringName = dialect == GodotLogDialect.GODOT_3 ? STRING : GodotVariantType.STRING_NAME.id(dialect);
        this.dictionary = GodotVariantType.DICTIONARY.id(dialect);
        this.dialect = dialect;
        this.types = dialect == GodotLogDialect.GODOT_3 ? GODOT_3_TYPES : GODOT_4_TYPES;
    }

    private static @Nullable GodotVariantType[] typesById(GodotLogDialect dialect) {
        @Nullable GodotVariantType[] types = new GodotVariantType[256];
        for (GodotVariantType type : GodotVariantType.values()) {
            if (type.id(dialect) >= 0) {
                types[type.id(dialect)] = type;
            }
        }
        return types;
    }

    public void reset(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        position = from;
        limit = from + length;
    }

    public GodotLogDialect dialect() {
        return dialect;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public void rewind(int earlier) {
        position = earlier;
    }

    public int remaining() {
        return limit - position;
    }

    /** The four-byte word that lies {@code ahead} bytes after the cursor. */
    int peek(int ahead) throws GodotRecordException {
        if (ahead + Integer.BYTES > remaining()) {
            throw GodotRecordException.outOfBytes();
        }
        return LittleEndianBytes.intAt(bytes, position + ahead);
    }

    public GodotVariantType peekType() throws GodotRecordException {
        return typeOf(peek(0));
    }

    GodotVariantType typeOf(int header) throws GodotRecordException {
        GodotVariantType type = types[header & 0xFF];
        if (type == null) {
            throw new GodotRecordException("unknown Variant type " + (header & 0xFF));
        }
        return type;
    }

    public int word() throws GodotRecordException {
        int word = peek(0);
        position += Integer.BYTES;
        return word;
    }

    long integer(int header) throws GodotRecordException {
        int low = word();
        return (header & GodotVariantType.WIDE) == 0 ? low : (long) word() << 32 | Integer.toUnsignedLong(low);
    }

    double real(int header) throws GodotRecordException {
        return (header & GodotVariantType.WIDE) == 0
                ? Float.intBitsToFloat(word())
                : Double.longBitsToDouble(integer(header));
    }

    /** Skips bytes and their padding, and returns where they began. */
    int take(int length) throws GodotRecordException {
        int padded = (length + 3) & ~3;
        if ((length | padded) < 0 || padded > remaining()) {
            throw GodotRecordException.outOfBytes();
        }
        position += padded;
        return position - padded;
    }

    String text() throws GodotRecordException {
        int length = word();
        return new String(bytes, take(length), length, UTF_8);
    }

    /** Reads a count, and checks that so many items of at least {@code itemBytes} each can follow. */
    int count(int itemBytes) throws GodotRecordException {
        int count = word() & Integer.MAX_VALUE;
        if ((long) count * itemBytes > remaining()) {
            throw GodotRecordException.outOfBytes();
        }
        return count;
    }

    /** Reads the size of the Dictionary or Array with this header, past any type information. */
    public int enter(int header, int depth) throws GodotRecordException {
        if (depth > MAX_DEPTH) {
            throw new GodotRecordException("values are nested more than " + MAX_DEPTH + " deep");
        }
        if (header >>> 16 != 0) {
            skipTypeInformation(header >>> 16 & 3);
            skipTypeInformation(header >>> 18 & 3);
        }
        return count(Integer.BYTES);
    }

    private void skipTypeInformation(int kind) throws GodotRecordException {
        if (kind != 0) {
            int idOrLength = word();
            take(kind == 1 ? 0 : idOrLength);
        }
    }

    /**
     * Skips one Variant. Returns false if it cannot have a local key, because it holds no negative int and no String
     * like {@code _name}. Nearly every byte of a log goes through this loop, so it uses only local variables and
     * recognises the common types by their whole header.
     */
    public boolean skip() throws GodotRecordException {
        byte[] bytes = this.bytes;
        int limit = this.limit;
        int at = position;
        boolean mayHaveLocalKey = false;
        for (long left = 1; left > 0; left--) {
            long words = at <= limit - 8 ? LittleEndianBytes.longAt(bytes, at) : 0;
            int header = (int) words;
            int first = (int) (words >> 32);
            if ((header == STRING || header == stringName) && first > 0 && first <= limit - at - 8) {
                mayHaveLocalKey |= bytes[at + 8] == '_' && first > 1 && header == STRING;
                at += (first + 11) & ~3;
            } else if (header == FLOAT || header == INT || header == BOOL) {
                mayHaveLocalKey |= header == INT && first < 0;
                at += 8;
            } else if (header == WIDE_FLOAT) {
                at += 12;
            } else if (header == dictionary) {
                left += 2L * (first & Integer.MAX_VALUE);
                at += 8;
            } else {
                position = at;
                mayHaveLocalKey |= (header & 0xFF) == INT && peek(GodotVariantType.INT.payloadBytes(header)) < 0;
                mayHaveLocalKey |= (header & 0xFF) == STRING && header != STRING;
                left += skipOwnBytes();
                at = position;
            }
        }
        if (at > limit) {
            throw GodotRecordException.outOfBytes();
        }
        position = at;
        return mayHaveLocalKey;
    }

    /** Skips a Variant but not its children, and returns how many children it has. */
    private int skipOwnBytes() throws GodotRecordException {
        int header = word();
        GodotVariantType type = typeOf(header);
        if (type.payloadBytes(header) >= 0) {
            take(type.payloadBytes(header));
            return 0;
        }
        switch (type) {
            case DICTIONARY, ARRAY -> {
                return enter(header, 0) * (type == GodotVariantType.DICTIONARY ? 2 : 1);
            }
            case STRING, STRING_NAME, BYTE_ARRAY -> take(word());
            case OBJECT -> throw new GodotRecordException("a whole Object, which the addon never logs");
            case NODE_PATH -> skipNodePath();
            case SIGNAL -> {
                take(word());
                take(Long.BYTES);
            }
            case STRING_ARRAY -> {
                for (int left = count(Integer.BYTES); left > 0; left--) {
                    take(word());
                }
            }
            default -> {
                int itemBytes = type.element().payloadBytes(type.elementFlags(header));
                take(count(itemBytes) * itemBytes);
            }
        }
        return 0;
    }

    /** Also zeroes the padding, where Godot 3 leaves stray bytes that would give equal states different digests. */
    private void skipNodePath() throws GodotRecordException {
        int texts = count(Integer.BYTES) + count(Integer.BYTES) + (word() >> 1 & 1);
        for (int i = 0; i < texts; i++) {
            int length = word();
            int from = take(length);
            Arrays.fill(bytes, from + length, position, (byte) 0);
        }
    }

    /** Reads a NodePath's payload as {@code /name/name:sub}. */
    String nodePath() throws GodotRecordException {
        int names = count(Integer.BYTES);
        int subnames = count(Integer.BYTES);
        int flags = word();
        StringBuilder path = new StringBuilder((flags & 1) == 0 ? "" : "/");
        for (int i = 0; i < names; i++) {
            path.append(i == 0 ? "" : "/").append(text());
        }
        for (int i = 0; i < subnames + (flags >> 1 & 1); i++) {
            path.append(':').append(text());
        }
        return path.toString();
    }
}

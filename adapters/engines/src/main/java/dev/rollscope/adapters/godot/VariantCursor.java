package dev.rollscope.adapters.godot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.model.value.Value;
import org.jspecify.annotations.Nullable;

/** A position in encoded Variants that checks every length against the bytes left. For one thread. */
final class VariantCursor {
    /** Leaves room for the levels that a math type adds when decoded. */
    private static final int MAX_DEPTH = Value.MAX_DEPTH - 4;

    private static final @Nullable VariantType[] GODOT_3_TYPES = typesById(Dialect.GODOT_3);
    private static final @Nullable VariantType[] GODOT_4_TYPES = typesById(Dialect.GODOT_4);

    private final Dialect dialect;
    private final @Nullable VariantType[] types;
    private byte[] bytes = new byte[0];
    private int position;
    private int limit;

    VariantCursor(Dialect dialect) {
        this.dialect = dialect;
        this.types = dialect == Dialect.GODOT_3 ? GODOT_3_TYPES : GODOT_4_TYPES;
    }

    private static @Nullable VariantType[] typesById(Dialect dialect) {
        @Nullable VariantType[] types = new VariantType[256];
        for (VariantType type : VariantType.values()) {
            if (type.id(dialect) >= 0) {
                types[type.id(dialect)] = type;
            }
        }
        return types;
    }

    void point(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        position = from;
        limit = from + length;
    }

    Dialect dialect() {
        return dialect;
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    /** Goes back to a position that the cursor has had. */
    void rewind(int earlier) {
        position = earlier;
    }

    int remaining() {
        return limit - position;
    }

    /** The word that lies some bytes ahead. */
    int peek(int ahead) throws BadRecordException {
        if (ahead + Integer.BYTES > remaining()) {
            throw BadRecordException.outOfBytes();
        }
        return LittleEndian.intAt(bytes, position + ahead);
    }

    VariantType peekType() throws BadRecordException {
        return typeOf(peek(0));
    }

    VariantType typeOf(int header) throws BadRecordException {
        VariantType type = types[header & 0xFF];
        if (type == null) {
            throw new BadRecordException("unknown Variant type " + (header & 0xFF));
        }
        return type;
    }

    int word() throws BadRecordException {
        int word = peek(0);
        position += Integer.BYTES;
        return word;
    }

    long integer(int header) throws BadRecordException {
        int low = word();
        return (header & VariantType.WIDE) == 0 ? low : (long) word() << 32 | Integer.toUnsignedLong(low);
    }

    double real(int header) throws BadRecordException {
        return (header & VariantType.WIDE) == 0
                ? Float.intBitsToFloat(word())
                : Double.longBitsToDouble(integer(header));
    }

    /** Passes over bytes and their padding, and returns where they began. */
    int take(int length) throws BadRecordException {
        int padded = (length + 3) & ~3;
        if ((length | padded) < 0 || padded > remaining()) {
            throw BadRecordException.outOfBytes();
        }
        position += padded;
        return position - padded;
    }

    String text() throws BadRecordException {
        int length = word();
        return new String(bytes, take(length), length, UTF_8);
    }

    /** Reads a number of items, each of at least the given size. */
    int count(int itemBytes) throws BadRecordException {
        int count = word() & Integer.MAX_VALUE;
        if ((long) count * itemBytes > remaining()) {
            throw BadRecordException.outOfBytes();
        }
        return count;
    }

    /** Reads the size of the Dictionary or Array with this header, past any type information. */
    int enter(int header, int depth) throws BadRecordException {
        if (depth > MAX_DEPTH) {
            throw new BadRecordException("values are nested more than " + MAX_DEPTH + " deep");
        }
        if (header >>> 16 != 0) {
            skipTypeInformation(header >>> 16 & 3);
            skipTypeInformation(header >>> 18 & 3);
        }
        return count(Integer.BYTES);
    }

    private void skipTypeInformation(int kind) throws BadRecordException {
        if (kind != 0) {
            int idOrLength = word();
            take(kind == 1 ? 0 : idOrLength);
        }
    }

    /** Passes over one Variant. */
    void skip(int depth) throws BadRecordException {
        int header = word();
        VariantType type = typeOf(header);
        int size = type.isText() ? word() : type.payloadBytes(header);
        if (size >= 0) {
            take(size);
        } else {
            skipComposite(type, header, depth);
        }
    }

    private void skipComposite(VariantType type, int header, int depth) throws BadRecordException {
        switch (type) {
            case DICTIONARY, ARRAY -> {
                int items = enter(header, depth) * (type == VariantType.DICTIONARY ? 2 : 1);
                for (int i = 0; i < items; i++) {
                    skip(depth + 1);
                }
            }
            case STRING, STRING_NAME -> throw BadRecordException.outOfBytes();
            case OBJECT -> throw new BadRecordException("a whole Object, which the addon never logs");
            case NODE_PATH -> nodePath();
            case SIGNAL -> {
                take(word());
                take(Long.BYTES);
            }
            case BYTE_ARRAY -> take(word());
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
    }

    /** Reads a NodePath's payload as {@code /name/name:sub}. */
    String nodePath() throws BadRecordException {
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

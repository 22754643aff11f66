package dev.rollscope.plugins.lab.netcode.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/** A reusable byte buffer that is written at its end and read from its start. Reading past the end, or a number
 * outside its stated range, throws {@link MalformedPacketException}.
 */
public final class VarintBuffer {
    private static final int MAX_VARINT_BYTES = 10;

    private byte[] bytes = new byte[256];
    private IntBuffer ints = intsOf(bytes);
    private int length;
    private int position;

    private static IntBuffer intsOf(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    }

    /** The backing array, which a later write may replace. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, length);
    }

    public int length() {
        return length;
    }

    public int remaining() {
        return length - position;
    }

    public VarintBuffer clear() {
        length = 0;
        return rewind();
    }

    public VarintBuffer rewind() {
        position = 0;
        return this;
    }

    public void truncate(int shorter) {
        length = Math.min(length, shorter);
    }

    private void reserve(int count) {
        if (length + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + count));
            ints = intsOf(bytes);
        }
    }

    public VarintBuffer putVarint(long value) {
        reserve(MAX_VARINT_BYTES);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
        return this;
    }

    public long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new MalformedPacketException("a number is too long");
    }

    public int varint(int most) {
        return within(varint(), 0, most);
    }

    public VarintBuffer putZigzag(long value) {
        return putVarint((value << 1) ^ (value >> 63));
    }

    public long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    public int zigzag(int least, int most) {
        return within(zigzag(), least, most);
    }

    public VarintBuffer putFlag(boolean flag) {
        return putVarint(flag ? 1 : 0);
    }

    public boolean flag() {
        return varint(1) == 1;
    }

    public VarintBuffer putText(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        return putVarint(encoded.length).putBytes(encoded, 0, encoded.length);
    }

    public String text(int mostBytes) {
        int count = varint(mostBytes);
        return new String(bytes, take(count), count, UTF_8);
    }

    public VarintBuffer putBytes(byte[] source, int offset, int count) {
        reserve(count);
        System.arraycopy(source, offset, bytes, length, count);
        length += count;
        return this;
    }

    public void bytes(byte[] target, int offset, int count) {
        System.arraycopy(bytes, take(count), target, offset, count);
    }

    /** Like {@link #putInts}, this needs a length that is a multiple of four. */
    public VarintBuffer putInt(int value) {
        reserve(Integer.BYTES);
        length += Integer.BYTES;
        setInt(length - Integer.BYTES, value);
        return this;
    }

    public void setInt(int offset, int value) {
        ints.put(wordAt(offset), value);
    }

    public int fixedInt() {
        return ints.get(wordAt(take(Integer.BYTES)));
    }

    public VarintBuffer putInts(int[] source) {
        reserve(source.length * Integer.BYTES);
        ints.put(wordAt(length), source);
        length += source.length * Integer.BYTES;
        return this;
    }

    public void ints(int[] target) {
        ints.get(wordAt(take(target.length * Integer.BYTES)), target);
    }

    public void expectEnd() {
        if (remaining() > 0) {
            throw new MalformedPacketException("bytes are left over");
        }
    }

    private static int wordAt(int offset) {
        if (offset % Integer.BYTES != 0) {
            throw new IllegalStateException("Offset " + offset + " is no multiple of four.");
        }
        return offset / Integer.BYTES;
    }

    private int take(int count) {
        if (count > remaining()) {
            throw new MalformedPacketException("the bytes end too soon");
        }
        position += count;
        return position - count;
    }

    private static int within(long value, int least, int most) {
        if (value < least || value > most) {
            throw new MalformedPacketException("a number is out of range");
        }
        return (int) value;
    }
}

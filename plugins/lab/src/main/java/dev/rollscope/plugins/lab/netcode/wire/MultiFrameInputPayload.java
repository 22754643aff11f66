package dev.rollscope.plugins.lab.netcode.wire;

import java.util.Arrays;

/** Every player's input for a run of frames. Packed, a frame takes one byte plus the inputs that changed. */
public final class MultiFrameInputPayload {
    private final int width;
    private long[] inputs;
    private int[] filled;
    private int size;

    public MultiFrameInputPayload(int width, int expected) {
        this.width = width;
        filled = new int[Math.max(1, expected)];
        inputs = new long[filled.length * width];
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Adds a frame of empty inputs, and returns its index. */
    public int add() {
        if (size == filled.length) {
            filled = Arrays.copyOf(filled, 2 * size);
            inputs = Arrays.copyOf(inputs, 2 * size * width);
        }
        filled[size] = 0;
        Arrays.fill(inputs, size * width, (size + 1) * width, 0);
        return size++;
    }

    public long input(int index, int player) {
        return inputs[index * width + player];
    }

    public void set(int index, int player, long input) {
        inputs[index * width + player] = input;
    }

    public void copyInputs(int index, long[] target) {
        System.arraycopy(inputs, index * width, target, 0, width);
    }

    /** Whether the input is an empty one that the server put in place of a late one. */
    public boolean isFilled(int index, int player) {
        return (filled[index] >> player & 1) != 0;
    }

    public void markFilled(int index, int player) {
        filled[index] |= 1 << player;
    }

    /** Packs from an index on, as many as fit in a packet, and returns how many. */
    public int packInto(VarintBuffer packet, int from) {
        return pack(packet, from, Math.min(size, from + NetcodePacket.MAX_FRAMES), NetcodePacket.MAX_BYTES);
    }

    public void packAll(VarintBuffer out) {
        pack(out, 0, size, Integer.MAX_VALUE);
    }

    private int pack(VarintBuffer out, int from, int to, int mostBytes) {
        for (int index = from; index < to; index++) {
            int before = out.length();
            int changed = 0;
            for (int player = 0; player < width; player++) {
                changed |= input(index, player) != (index == from ? 0 : input(index - 1, player)) ? 1 << player : 0;
            }
            out.putVarint(changed << 1 | (filled[index] == 0 ? 0 : 1));
            if (filled[index] != 0) {
                out.putVarint(filled[index]);
            }
            for (int rest = changed; rest != 0; rest &= rest - 1) {
                out.putVarint(input(index, Integer.numberOfTrailingZeros(rest)));
            }
            if (out.length() > mostBytes) {
                out.truncate(before);
                return index - from;
            }
        }
        return to - from;
    }

    /** Replaces the list with the frames that make up the rest of the buffer. */
    public void unpack(VarintBuffer in, int count) {
        clear();
        int everyone = (1 << width) - 1;
        while (size < count) {
            int lead = in.varint(everyone << 1 | 1);
            int index = add();
            filled[index] = (lead & 1) == 0 ? 0 : in.varint(everyone);
            for (int player = 0; player < width; player++) {
                boolean changed = (lead >> (player + 1) & 1) != 0;
                set(index, player, changed ? in.varint() : index == 0 ? 0 : input(index - 1, player));
            }
        }
        in.expectEnd();
    }
}

package dev.rollscope.plugins.lab.netcode.wire;

import java.util.Arrays;

/** The recent sequence numbers of one link. A packet that is older than all of them counts as seen. */
public final class DuplicatePacketFilter {
    private static final int REMEMBERED = 512;

    private final int[] seen = new int[REMEMBERED];

    public DuplicatePacketFilter() {
        Arrays.fill(seen, -1);
    }

    public boolean contains(int sequence) {
        return seen[sequence % REMEMBERED] >= sequence;
    }

    public void add(int sequence) {
        seen[sequence % REMEMBERED] = sequence;
    }
}

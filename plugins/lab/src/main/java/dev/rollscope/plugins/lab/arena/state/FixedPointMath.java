package dev.rollscope.plugins.lab.arena.state;

/** Fixed-point lengths, with 256 to a metre, and the eight headings, clockwise from east with y pointing south. */
public final class FixedPointMath {
    public static final int METRE = 256;
    public static final int WIDTH = 48 * METRE;
    public static final int HEIGHT = 32 * METRE;
    public static final int HEADINGS = 8;

    private static final int[] EAST = {256, 181, 0, -181, -256, -181, 0, 181};

    private FixedPointMath() {}

    public static int east(int heading) {
        return EAST[Math.floorMod(heading, HEADINGS)];
    }

    public static int south(int heading) {
        return east(heading - 2);
    }

    public static int headingOf(int dx, int dy) {
        int best = 0;
        for (int heading = 1; heading < HEADINGS; heading++) {
            best = east(heading) * dx + south(heading) * dy > east(best) * dx + south(best) * dy ? heading : best;
        }
        return best;
    }

    static int squared(int dx, int dy) {
        return dx * dx + dy * dy;
    }

    /** The x component of a step of this length towards (dx, dy). Swap the arguments for y. */
    public static int along(int dx, int dy, int length) {
        return dx * length / Math.max(1, root(squared(dx, dy)));
    }

    private static int root(int square) {
        int root = 0;
        for (int bit = 1 << 14; bit > 0; bit >>= 1) {
            root |= (root | bit) * (root | bit) <= square ? bit : 0;
        }
        return root;
    }
}

package dev.rollscope.adapters.slippi;

import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Digests the events that a state is decoded from. Two checksums that processors have built in make up its 64 bits. */
final class StateDigest {
    /** After the seed comes a counter of the console's own. */
    private static final int FRAME_START_BYTES = 9;

    private final CRC32 high = new CRC32();
    private final CRC32C low = new CRC32C();

    void reset() {
        high.reset();
        low.reset();
    }

    void add(int code, byte[] bytes, int from, int size) {
        if (code == Layout.FRAME_START || code == Layout.POST_FRAME || code == Layout.ITEM || code == Layout.PLATFORM) {
            int length = code == Layout.FRAME_START ? FRAME_START_BYTES : size;
            high.update(bytes, from, length);
            low.update(bytes, from, length);
        }
    }

    long value(Stage stage) {
        return (high.getValue() << Integer.SIZE | low.getValue()) ^ ((stage.wind() << Integer.SIZE) + stage.stadium());
    }
}

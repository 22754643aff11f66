package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;

/**
 * The wind of Dream Land and the transformation of Pokémon Stadium. Slippi logs each only when it differs from the
 * value last logged, even across a rollback. So peers agree on the values, but not on the events.
 */
record SlippiStageState(long wind, long stadium) {
    private static final long UNKNOWN = -1;
    private static final long CALM = 0;
    private static final long UNTRANSFORMED = 5;

    static final SlippiStageState AT_START = new SlippiStageState(CALM, UNTRANSFORMED);
    static final SlippiStageState AFTER_DAMAGE = new SlippiStageState(UNKNOWN, UNKNOWN);

    SlippiStageState after(int code, SlippiEventCursor event) {
        return switch (code) {
            case SlippiEventSizeTable.WIND -> new SlippiStageState(event.u8(5), stadium);
            case SlippiEventSizeTable.STADIUM -> new SlippiStageState(wind, Integer.toUnsignedLong(event.i32(5)));
            default -> this;
        };
    }

    /** Starting values are left out, since most stages have neither wind nor transformations. */
    void addTo(StructValue.Builder stage) {
        if (wind == UNKNOWN) {
            stage.putLocal("wind", Value.NULL);
        } else if (wind != CALM) {
            stage.put("wind", new Value.Int(wind));
        }
        if (stadium == UNKNOWN) {
            stage.putLocal("transformation", Value.NULL);
        } else if (stadium != UNTRANSFORMED) {
            StructValue.Builder parts = StructValue.builder().put("phase", new Value.Int(stadium >> Short.SIZE));
            stage.put(
                    "transformation",
                    parts.put("kind", new Value.Int(stadium & 0xFFFF)).build());
        }
    }
}

package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;

/**
 * The wind of Dream Land and the transformation of Pokémon Stadium. The recorder announces each only when it differs
 * from the last that it announced, even across a rollback, so peers agree on the values but not on the events.
 */
record SlippiStageState(long wind, long stadium) {
    private static final long UNKNOWN = -1;
    private static final long CALM = 0;
    private static final long UNTRANSFORMED = 5;

    static final SlippiStageState AT_START = new SlippiStageState(CALM, UNTRANSFORMED);
    static final SlippiStageState AFTER_DAMAGE = new SlippiStageState(UNKNOWN, UNKNOWN);

    SlippiStageState after(int code, SlippiEventCursor event) {
        return switch (code) {
            case SlippiEventTable.WIND -> new SlippiStageState(event.u8(5), stadium);
            case SlippiEventTable.STADIUM -> new SlippiStageState(wind, Integer.toUnsignedLong(event.i32(5)));
            default -> this;
        };
    }

    /** What is as at the start is left out, since most stages have neither. */
    void addTo(StructValue.Builder stage) {
        if (wind == UNKNOWN) {
            stage.putLocal("wind", Value.NULL);
        } else if (wind != CALM) {
            stage.put("wind", new Value.Int(wind));
        }
        if (stadium == UNKNOWN) {
            stage.putLocal("transformation", Value.NULL);
        } else if (stadium != UNTRANSFORMED) {
            stage.put(
                    "transformation",
                    StructValue.builder()
                            .put("phase", new Value.Int(stadium >> Short.SIZE))
                            .put("kind", new Value.Int(stadium & 0xFFFF))
                            .build());
        }
    }
}

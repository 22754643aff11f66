package dev.rollscope.adapters.slippi;

import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;

/**
 * The wind of Dream Land and the transformation of Pokémon Stadium. The recorder announces each only when it differs
 * from the last that it announced, even across a rollback, so peers agree on the values but not on the events.
 */
record Stage(long wind, long stadium) {
    private static final long UNKNOWN = -1;
    private static final long CALM = 0;
    private static final long UNTRANSFORMED = 5;

    static final Stage AT_START = new Stage(CALM, UNTRANSFORMED);
    static final Stage AFTER_DAMAGE = new Stage(UNKNOWN, UNKNOWN);

    Stage after(int code, Cursor event) {
        return switch (code) {
            case Layout.WIND -> new Stage(event.u8(5), stadium);
            case Layout.STADIUM -> new Stage(wind, Integer.toUnsignedLong(event.i32(5)));
            default -> this;
        };
    }

    /** What is as at the start is left out, since most stages have neither. */
    void addTo(Struct.Builder stage) {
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
                    Struct.builder()
                            .put("phase", new Value.Int(stadium >> Short.SIZE))
                            .put("kind", new Value.Int(stadium & 0xFFFF))
                            .build());
        }
    }
}

package dev.rollscope.adapters.slippi;

import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.StringJoiner;

/** Makes a recording's header from the Game Start event. */
final class SlippiGameStartParser {
    private static final int FRAMES_PER_SECOND = 60;
    private static final int STAGE_AT = 0x13;
    private static final int PLAYERS_AT = 0x65;
    private static final int PLAYER_BYTES = 0x24;
    private static final int UNUSED_SLOT = 3;
    private static final int SEED_AT = 0x13D;
    private static final int NAMES_AT = 0x1A5;
    private static final int NAME_BYTES = 0x1F;
    private static final int SESSION_AT = 0x2BE;
    private static final int SESSION_BYTES = 51;
    private static final int GAME_NUMBER_AT = 0x2F1;
    private static final int TIEBREAK_AT = 0x2F5;
    private static final Charset SHIFT_JIS = Charset.forName("windows-31j");

    /** In the order of their ids. */
    private static final List<String> CHARACTERS = List.of(
            "Captain Falcon",
            "Donkey Kong",
            "Fox",
            "Mr. Game & Watch",
            "Kirby",
            "Bowser",
            "Link",
            "Luigi",
            "Mario",
            "Marth",
            "Mewtwo",
            "Ness",
            "Peach",
            "Pikachu",
            "Ice Climbers",
            "Jigglypuff",
            "Samus",
            "Yoshi",
            "Zelda",
            "Sheik",
            "Falco",
            "Young Link",
            "Dr. Mario",
            "Roy",
            "Pichu",
            "Ganondorf");

    private SlippiGameStartParser() {}

    /** The match id is the same in every peer's replay. The names are by port. */
    static RecordingHeader.Builder header(ByteBuffer event) {
        long seed = Integer.toUnsignedLong(event.getInt(SEED_AT));
        int stage = Short.toUnsignedInt(event.getShort(STAGE_AT));
        Map<String, String> names = new LinkedHashMap<>();
        StringJoiner cast = new StringJoiner(" v ");
        for (int player = 0; player < SlippiEventSizeTable.PORTS; player++) {
            int at = PLAYERS_AT + player * PLAYER_BYTES;
            if (event.get(at + 1) != UNUSED_SLOT) {
                int number = Byte.toUnsignedInt(event.get(at));
                String character = number < CHARACTERS.size() ? CHARACTERS.get(number) : "character " + number;
                String name = text(event, NAMES_AT + player * NAME_BYTES, NAME_BYTES);
                String port = SlippiEventSizeTable.port(player);
                names.put(port, (name.isEmpty() ? character : name) + " (P" + port + ")");
                cast.add(character);
            }
        }
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.meta = StructValue.builder()
                .put("version", new Value.Text(event.get(1) + "." + event.get(2) + "." + event.get(3)))
                .put("stage", new Value.Int(stage))
                .put("seed", new Value.Int(seed))
                .build();
        header.match = cast + " " + HexFormat.of().toHexDigits((seed + " " + stage + " " + session(event)).hashCode());
        header.names = names;
        header.tickRate = OptionalDouble.of(FRAMES_PER_SECOND);
        header.singlePrecision = true;
        // The game also reads the raw sticks, so two passes with the same processed input may differ.
        header.partialInputs = true;
        header.rng = List.of(PathPattern.parse("seed"));
        return header;
    }

    private static String session(ByteBuffer event) {
        String session = text(event, SESSION_AT, SESSION_BYTES);
        return session.isEmpty() || event.limit() < TIEBREAK_AT + Integer.BYTES
                ? ""
                : session + " " + event.getInt(GAME_NUMBER_AT) + "." + event.getInt(TIEBREAK_AT);
    }

    /** Empty where the file is too old to have it. */
    private static String text(ByteBuffer event, int at, int room) {
        if (at + room > event.limit()) {
            return "";
        }
        int length = 0;
        while (length < room && event.get(at + length) != 0) {
            length++;
        }
        return SHIFT_JIS.decode(event.slice(at, length)).toString().strip();
    }
}

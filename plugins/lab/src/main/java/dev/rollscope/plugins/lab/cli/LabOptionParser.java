package dev.rollscope.plugins.lab.cli;

import dev.rollscope.analysis.text.Wording;
import dev.rollscope.plugins.lab.match.setup.MatchSettings;
import dev.rollscope.plugins.lab.netcode.config.NamedEnumOption;
import dev.rollscope.session.io.UserException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Parses option values. A bad one throws {@link IllegalArgumentException} with a sentence for the user. */
final class LabOptionParser {
    private LabOptionParser() {}

    static <T> T checked(Supplier<T> reading) throws UserException {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new UserException(String.valueOf(e.getMessage()));
        }
    }

    static <T> T value(String option, String text, Function<String, T> parse) {
        try {
            return parse.apply(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(option + ": " + e.getMessage() + ".", e);
        }
    }

    static <C extends NamedEnumOption> C choice(String option, Class<C> type, String text) {
        return value(option, text, id -> NamedEnumOption.parse(type, id));
    }

    static int player(String option, String text, int players) {
        List<String> all = MatchSettings.PLAYER_NAMES;
        List<String> names = all.subList(0, Math.clamp(players, 2, all.size()));
        int player = text.matches("\\d") ? Integer.parseInt(text) : names.indexOf(text);
        if (player < 0 || player >= names.size()) {
            throw new IllegalArgumentException(option + ": '" + text + "' is not a player. They are "
                    + Wording.list(names) + ", or their numbers from 0.");
        }
        return player;
    }
}

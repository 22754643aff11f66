package dev.rollscope.plugins.replay.script;

import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.value.Value;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The script commands that a game's driver may lack. Its header lists those that it has. */
public enum OptionalDriverCommand {
    SHOW,
    SAVE,
    LOAD,
    EXPORT,
    IMPORT,
    BREAK;

    public static final Set<OptionalDriverCommand> FOR_ROLLBACKS = Set.of(SAVE, LOAD);
    public static final Set<OptionalDriverCommand> FOR_JOINING = Set.of(EXPORT, IMPORT);

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Set<OptionalDriverCommand> listedIn(RecordingHeader header) {
        List<Value> words = header.driverFields().get("commands") instanceof Value.Seq list ? list.items() : List.of();
        return Stream.of(values())
                .filter(command -> words.contains(new Value.Text(command.word())))
                .collect(Collectors.toUnmodifiableSet());
    }
}

package dev.rollscope.plugins.lab.netcode.config;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** An enum constant that is chosen by name, on the command line or in the form. */
public interface NamedEnumOption {
    String name();

    /** Such as {@code undo-log}. */
    default String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static <C extends NamedEnumOption> List<String> ids(Class<C> type) {
        return Stream.of(type.getEnumConstants()).map(NamedEnumOption::id).toList();
    }

    /** The exception's message lists the choices. */
    static <C extends NamedEnumOption> C parse(Class<C> type, String id) {
        return Stream.of(type.getEnumConstants())
                .filter(choice -> choice.id().equals(id))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("'" + id + "' is not one of " + String.join(", ", ids(type))));
    }
}

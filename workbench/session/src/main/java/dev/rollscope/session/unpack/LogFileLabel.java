package dev.rollscope.session.unpack;

import dev.rollscope.model.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Where a file is, and the name that messages use for it.
 *
 * @param location the absolute path's elements, continuing into an archive
 * @param shown how many of the last of them make its name
 * @param given whether the user named this very file
 */
public record LogFileLabel(List<String> location, int shown, boolean given) {

    private static final Set<String> SYSTEM_FOLDERS = Set.of("__MACOSX", "$RECYCLE.BIN", "SYSTEM VOLUME INFORMATION");

    public static LogFileLabel given(Path path) {
        List<String> location = Origin.locationOf(path);
        return new LogFileLabel(location, Math.min(1, location.size()), true);
    }

    /** For a folder that the user gave, whose own name is left out of the names of its files. */
    public LogFileLabel asRoot() {
        return new LogFileLabel(location, 0, given);
    }

    LogFileLabel asGiven() {
        return new LogFileLabel(location, shown, true);
    }

    public LogFileLabel child(String name) {
        return below(List.of(name));
    }

    /** The label of an entry in this archive. Some Windows tools write entry names with backslashes. */
    public LogFileLabel entry(String entryName) {
        return below(Arrays.stream(entryName.replace('\\', '/').split("/"))
                .filter(element -> !element.isEmpty() && !element.equals("."))
                .toList());
    }

    LogFileLabel below(List<String> elements) {
        List<String> longer = new ArrayList<>(location);
        longer.addAll(elements);
        return new LogFileLabel(longer, shown + elements.size(), false);
    }

    public LogFileLabel withParentShown() {
        return new LogFileLabel(location, Math.min(shown + 1, location.size()), given);
    }

    public String name() {
        int count = Math.min(Math.max(shown, 1), location.size());
        return String.join("/", location.subList(location.size() - count, location.size()));
    }

    public List<String> folder() {
        return location.subList(0, location.size() - 1);
    }

    /** Folders that tools keep for themselves, such as .git, the recycle bin and macOS's resource forks. */
    public static boolean isHiddenFolder(String name) {
        return (name.startsWith(".") && !name.equals("..")) || SYSTEM_FOLDERS.contains(name.toUpperCase(Locale.ROOT));
    }
}

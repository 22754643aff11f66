package dev.rollscope.adapters.ggpo;

import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.IndentedTextParser;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.model.Origin;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A state that the game printed when a sync test failed. Its name gives the frame, and which of the two passes it is.
 */
record GgpoStateFile(LogLineRange lines, long frame, boolean replayed) implements StateRef {
    /** Ports that keep the backslash of {@code synclogs\state-…} get it as part of the name. */
    static final Pattern NAME =
            Pattern.compile("(?:synclogs\\\\)?state-(\\d{4,9})-(original|replay)\\.log(?:\\.gz|\\.txt)?");

    static boolean matches(LogFile file) {
        return NAME.matcher(file.origin(0).location().getLast()).matches();
    }

    static GgpoStateFile read(LogFile file, Reading reading) throws IOException {
        MatchResult name = NAME.matcher(file.origin(0).location().getLast())
                .results()
                .findFirst()
                .orElseThrow();
        LogLineRange.Builder lines = new LogLineRange.Builder(file);
        DumpLineReader.read(file, reading, lines::add);
        return new GgpoStateFile(
                lines.build(), Long.parseLong(name.group(1)), name.group(2).equals("replay"));
    }

    LogFile file() {
        return lines.file();
    }

    /** The same for both files of a pair. */
    String testId() {
        return file().name().replaceFirst("-(original|replay)\\.log[^/]*$", "");
    }

    /** Whether it is in the same folder as the log, or in a direct subfolder. */
    boolean isNear(Origin log) {
        List<String> folder = log.location().subList(0, log.location().size() - 1);
        List<String> own = file().origin(0).location();
        int below = own.size() - folder.size();
        return (below == 1 || below == 2) && own.subList(0, folder.size()).equals(folder);
    }

    /** If everything is indented under one title, as in GGPO's sample game, the title is left out of the paths. */
    @Override
    public Value read() throws UnreadableException {
        StructValue state = lines.parse(new IndentedTextParser());
        return state.size() == 1 && state.value(0) instanceof StructValue titled ? titled : state;
    }

    @Override
    public long digest() {
        return lines.digest();
    }

    @Override
    public int byteLength() {
        return lines.byteLength();
    }
}

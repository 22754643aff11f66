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
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the game printed of one side of a failed sync test. The file's name gives the frame and the side. */
final class GgpoStateFile implements StateRef {
    /** Ports that keep the backslash of {@code synclogs\state-…} get it as part of the name. */
    static final Pattern NAME =
            Pattern.compile("(?:synclogs\\\\)?state-(\\d{4,9})-(original|replay)\\.log(?:\\.gz|\\.txt)?");

    private final LogLineRange text;
    private final long frame;
    private final boolean replayed;

    private GgpoStateFile(LogLineRange text, long frame, boolean replayed) {
        this.text = text;
        this.frame = frame;
        this.replayed = replayed;
    }

    static GgpoStateFile read(LogFile file, Matcher name, Reading reading) throws IOException {
        LogLineRange.Builder text = new LogLineRange.Builder(file);
        DumpLineReader.read(file, reading, text::add);
        return new GgpoStateFile(
                text.build(), GgpoLogParser.number(name, 1), name.group(2).equals("replay"));
    }

    LogFile file() {
        return text.file();
    }

    long frame() {
        return frame;
    }

    boolean replayed() {
        return replayed;
    }

    /** The same for both files of a pair. */
    String testId() {
        return file().name().replaceFirst("-(original|replay)\\.log[^/]*$", "");
    }

    /** Whether it is in the folder of a log, or in one just beneath. */
    boolean isNear(Origin log) {
        List<String> folder = log.location().subList(0, log.location().size() - 1);
        List<String> own = file().origin(0).location();
        int below = own.size() - folder.size();
        return (below == 1 || below == 2) && own.subList(0, folder.size()).equals(folder);
    }

    /** A title with everything indented beneath it, as VectorWar prints, is left out of the paths. */
    @Override
    public Value read() throws UnreadableException {
        StructValue state = text.parse(new IndentedTextParser());
        return state.size() == 1 && state.value(0) instanceof StructValue titled ? titled : state;
    }

    @Override
    public long digest() {
        return text.digest();
    }

    @Override
    public int byteLength() {
        return Math.clamp(text.to() - text.from(), 0, LogLineRange.MAX_BYTES);
    }
}

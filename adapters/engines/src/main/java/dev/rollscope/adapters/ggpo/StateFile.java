package dev.rollscope.adapters.ggpo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.LineReader;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Alignment;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the game printed of one side of a failed sync test. The file's name gives the frame and the side. */
final class StateFile implements StateRef {
    /** Ports that keep the backslash of {@code synclogs\state-…} get it as part of the name. */
    static final Pattern NAME =
            Pattern.compile("(?:synclogs\\\\)?state-(\\d{4,9})-(original|replay)\\.log(?:\\.gz|\\.txt)?");

    private static final int MAX_BYTES = 32 << 20;
    private static final Pattern LABELLED = Pattern.compile("([^:=]+?)\\s*[:=]\\s*(.+?)\\.?");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,17})|(-?\\d{1,7}\\.\\d{1,8})");

    private final LogFile file;
    private final long frame;
    private final boolean replayed;

    private StateFile(LogFile file, long frame, boolean replayed) {
        this.file = file;
        this.frame = frame;
        this.replayed = replayed;
    }

    static StateFile read(LogFile file, Matcher name, Reading reading) {
        reading.advance(file.size());
        return new StateFile(file, Transcript.number(name, 1), name.group(2).equals("replay"));
    }

    LogFile file() {
        return file;
    }

    long frame() {
        return frame;
    }

    boolean replayed() {
        return replayed;
    }

    /** The same for both files of a pair. */
    String testId() {
        return file.name().replaceFirst("-(original|replay)\\.log[^/]*$", "");
    }

    /** Whether it is in the folder of a log, or in one just beneath. */
    boolean liesBeside(Origin log) {
        List<String> folder = log.location().subList(0, log.location().size() - 1);
        List<String> own = file.origin(0).location();
        int below = own.size() - folder.size();
        return (below == 1 || below == 2) && own.subList(0, folder.size()).equals(folder);
    }

    @Override
    public Value read() throws UnreadableException {
        if (file.size() > MAX_BYTES) {
            throw unreadable("the state is larger than the limit of " + (MAX_BYTES >> 20) + " MB");
        }
        Fields fields = new Fields();
        try {
            LineReader.read(file, new Reading(List.of()), fields);
        } catch (IOException e) {
            throw unreadable("cannot be read: " + Objects.requireNonNullElse(e.getMessage(), "the file is closed"));
        }
        return fields.state
                .put("other lines", new Value.Seq(fields.others, Alignment.AS_SEQUENCE))
                .build();
    }

    private UnreadableException unreadable(String cause) {
        return new UnreadableException(file.problem(Problem.Place.WHOLE_FILE, Problem.Severity.DAMAGE, cause));
    }

    @Override
    public long digest() {
        return NO_DIGEST;
    }

    @Override
    public int byteLength() {
        return (int) Math.min(file.size(), MAX_BYTES);
    }

    /** The text is the game's own, so no line is an error: one that is no {@code label: value} is compared as a line. */
    private static final class Fields implements LineReader.Listener {
        final Struct.Builder state = Struct.builder();
        final List<Value> others = new ArrayList<>();
        private final Map<String, Integer> uses = new HashMap<>();

        @Override
        public void line(Line line) {
            String text = new String(line.buffer(), line.from(), line.length(), UTF_8).strip();
            Matcher labelled = LABELLED.matcher(text);
            if (labelled.matches()) {
                int use = uses.merge(labelled.group(1), 1, Integer::sum);
                state.put(labelled.group(1) + (use == 1 ? "" : " #" + use), value(labelled.group(2)));
            } else {
                others.add(new Value.Text(text));
            }
        }

        private static Value value(String text) {
            Matcher number = NUMBER.matcher(text);
            if (!number.matches()) {
                return new Value.Text(text);
            }
            return number.group(2) == null
                    ? new Value.Int(Long.parseLong(text))
                    : new Value.Real(Double.parseDouble(text));
        }

        @Override
        public void tooLong(long number) {
            others.add(new Value.Text(LineReader.TOO_LONG));
        }
    }
}

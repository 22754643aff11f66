package dev.rollscope.adapters.warzone;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.LineParser;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.NumberedName;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One file.
 *
 * @param path its folders, and then its player
 * @param map empty where the log stops before naming it
 * @param entries how many whole ones it has that are compared
 * @param fault why it lacks some, if it does
 */
record TickLog(
        List<String> path,
        String map,
        long time,
        Hash crc,
        Passage lines,
        int entries,
        Struct meta,
        @Nullable Problem fault) {
    static final String BEGIN = "===== BEGIN gameTime=";

    private static final String MAP = "[gameStateUpdate] map = \"";
    private static final Pattern HEADER =
            Pattern.compile(BEGIN + "([0-9]{1,15}), ([0-9]{1,9}) entries, CRC (0x\\p{XDigit}{8}) =+");
    private static final Pattern PLAYER = Pattern.compile("(?i)(?<![a-z0-9])p[0-9]+");

    static @Nullable TickLog index(LogFile file, Reading reading) throws IOException {
        Matcher header = HEADER.matcher(Lines.first(file.head(), 1).getFirst());
        Body body = new Body(file);
        Lines.read(file, reading, body::line);
        if (!header.matches()) {
            Dumps.report(reading, file, Problem.Severity.UNREADABLE, "its BEGIN line is cut short or damaged");
            return null;
        }
        int promised = Integer.parseInt(header.group(2));
        Problem fault = body.all >= promised
                ? null
                : file.problem(
                        Problem.Place.WHOLE_FILE,
                        body.ended ? Problem.Severity.DAMAGE : Problem.Severity.CUT,
                        "the log has only " + body.all + " of its " + promised + " entries");
        return new TickLog(
                pathOf(file),
                body.map,
                Long.parseLong(header.group(1)),
                Hash.ofText(header.group(3)),
                body.lines.build(),
                body.compared,
                body.meta,
                fault);
    }

    /** Only the name tells the player. A file that was renamed goes by what is left of its name. */
    private static List<String> pathOf(LogFile file) {
        List<String> location = file.origin(0).location();
        List<String> path = new ArrayList<>(NumberedName.of(location).rest());
        Matcher player = PLAYER.matcher(location.getLast());
        if (player.find()) {
            path.set(path.size() - 1, player.group());
        }
        return path;
    }

    private static final class Body {
        final Passage.Builder lines;
        Struct meta = Struct.EMPTY;
        String map = "";
        boolean ended;
        int all;
        int compared;

        Body(LogFile file) {
            lines = new Passage.Builder(file);
        }

        void line(Line line) {
            ended |= Lines.startsWith(line, "===== END");
            if (ended || !line.terminated() || (all == 0 && Lines.startsWith(line, BEGIN))) {
                return;
            }
            lines.add(line);
            String text = Lines.text(line);
            all += text.startsWith("[") ? 1 : 0;
            compared += Trace.isCompared(text) ? 1 : 0;
            if (map.isEmpty() && text.startsWith(MAP)) {
                map = text.substring(MAP.length()).split("\"", -1)[0];
            }
            int version = text.indexOf(Trace.VERSION);
            if (version > 0) {
                meta = Struct.builder()
                        .put("version", new Value.Text(text.substring(version + Trace.VERSION.length())))
                        .build();
            }
        }
    }

    LogFile file() {
        return lines.file();
    }

    List<String> folder() {
        return path.subList(0, path.size() - 1);
    }

    String player() {
        return path.getLast();
    }

    /** The first {@code limit} entries that are compared. */
    static LineParser<List<String>> firstEntries(int limit) {
        return LineParser.keeping(Trace::isCompared).then(all -> all.subList(0, Math.min(limit, all.size())));
    }

    static LineParser<Struct> stateParser(int entries) {
        return firstEntries(entries).then(Trace::state);
    }

    boolean isCut() {
        return fault != null && fault.severity() == Problem.Severity.CUT;
    }
}

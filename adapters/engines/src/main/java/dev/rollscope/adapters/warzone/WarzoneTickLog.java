package dev.rollscope.adapters.warzone;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.StructValue;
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
 * @param problem why it lacks some, if it does
 */
record WarzoneTickLog(
        List<String> path,
        String map,
        long time,
        Hash crc,
        LogLineRange lines,
        int entries,
        StructValue meta,
        @Nullable Problem problem) {
    static final String BEGIN = "===== BEGIN gameTime=";

    private static final String MAP = "[gameStateUpdate] map = \"";
    private static final Pattern HEADER =
            Pattern.compile(BEGIN + "([0-9]{1,15}), ([0-9]{1,9}) entries, CRC (0x\\p{XDigit}{8}) =+");
    private static final Pattern PLAYER = Pattern.compile("(?i)(?<![a-z0-9])p[0-9]+");

    static @Nullable WarzoneTickLog index(LogFile file, Reading reading) throws IOException {
        Matcher header = HEADER.matcher(DumpLineReader.first(file.head(), 1).getFirst());
        Indexer indexer = new Indexer(file);
        DumpLineReader.read(file, reading, indexer::line);
        if (!header.matches()) {
            DumpRecordingFactory.report(
                    reading, file, Problem.Severity.UNREADABLE, "its BEGIN line is cut short or damaged");
            return null;
        }
        int promised = Integer.parseInt(header.group(2));
        Problem fault = indexer.all >= promised
                ? null
                : file.problem(
                        Problem.Place.WHOLE_FILE,
                        indexer.ended ? Problem.Severity.DAMAGE : Problem.Severity.CUT,
                        "the log has only " + indexer.all + " of its " + promised + " entries");
        return new WarzoneTickLog(
                pathOf(file),
                indexer.map,
                Long.parseLong(header.group(1)),
                Hash.ofText(header.group(3)),
                indexer.lines.build(),
                indexer.compared,
                indexer.meta,
                fault);
    }

    /** Only the name tells the player. A file that was renamed goes by what is left of its name. */
    private static List<String> pathOf(LogFile file) {
        List<String> location = file.origin(0).location();
        List<String> path = new ArrayList<>(FrameFileName.of(location).rest());
        Matcher player = PLAYER.matcher(location.getLast());
        if (player.find()) {
            path.set(path.size() - 1, player.group());
        }
        return path;
    }

    private static final class Indexer {
        final LogLineRange.Builder lines;
        StructValue meta = StructValue.EMPTY;
        String map = "";
        boolean ended;
        int all;
        int compared;

        Indexer(LogFile file) {
            lines = new LogLineRange.Builder(file);
        }

        void line(LogLine line) {
            ended |= DumpLineReader.startsWith(line, "===== END");
            if (ended || !line.terminated() || (all == 0 && DumpLineReader.startsWith(line, BEGIN))) {
                return;
            }
            lines.add(line);
            String text = DumpLineReader.text(line);
            all += text.startsWith("[") ? 1 : 0;
            compared += WarzoneStateParser.isCompared(text) ? 1 : 0;
            if (map.isEmpty() && text.startsWith(MAP)) {
                map = text.substring(MAP.length()).split("\"", -1)[0];
            }
            int version = text.indexOf(WarzoneStateParser.VERSION);
            if (version > 0) {
                meta = StructValue.builder()
                        .put("version", new Value.Text(text.substring(version + WarzoneStateParser.VERSION.length())))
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
    static DumpLineParser<List<String>> firstEntries(int limit) {
        return DumpLineParser.keeping(WarzoneStateParser::isCompared)
                .then(all -> all.subList(0, Math.min(limit, all.size())));
    }

    static DumpLineParser<StructValue> stateParser(int entries) {
        return firstEntries(entries).then(WarzoneStateParser::state);
    }

    boolean isCut() {
        return problem != null && problem.severity() == Problem.Severity.CUT;
    }
}

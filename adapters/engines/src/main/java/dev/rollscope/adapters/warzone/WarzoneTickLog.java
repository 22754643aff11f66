package dev.rollscope.adapters.warzone;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.FrameFileName;
import dev.rollscope.adapters.support.dump.DumpLineParser;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.Problem;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SequencedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One indexed file: one player's trace of one tick.
 *
 * @param path its folders, and then its player
 * @param map empty if the log stops before naming it
 * @param lines how many complete entries are compared
 * @param shortfall set if it has fewer entries than its header states
 */
record WarzoneTickLog(
        List<String> path,
        String map,
        long time,
        Hash crc,
        LogLineRange range,
        int lines,
        StructValue meta,
        @Nullable Problem shortfall)
        implements LoggedFrameLines {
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
            report(reading, file, Problem.Severity.UNREADABLE, "its BEGIN line is cut short or damaged");
            return null;
        }
        int stated = Integer.parseInt(header.group(2));
        Problem.Severity severity = indexer.ended ? Problem.Severity.DAMAGE : Problem.Severity.CUT;
        String cause = "the log has only " + indexer.all + " of its " + stated + " entries";
        return new WarzoneTickLog(
                pathOf(file),
                indexer.map,
                Long.parseLong(header.group(1)),
                Hash.ofText(header.group(3)),
                indexer.lines.build(),
                indexer.compared,
                indexer.meta,
                indexer.all >= stated ? null : file.problem(Problem.Place.WHOLE_FILE, severity, cause));
    }

    /** Only the file's name tells the player. If it has no "p0" or the like, the name without its number is used. */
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

    String player() {
        return path.getLast();
    }

    boolean isCut() {
        return shortfall != null && shortfall.severity() == Problem.Severity.CUT;
    }

    /** {@code tick} holds every player's log of this tick. */
    Pass pass(List<WarzoneTickLog> tick, Reading reading) {
        if (shortfall != null && !isCut()) {
            return DumpRecordingFactory.pass(time, crc, UnreadableLoggedState.report(reading, shortfall));
        }
        if (shortfall != null) {
            reading.report(shortfall);
        }
        StateRef state = range.state(() -> firstEntries(Integer.MAX_VALUE).then(WarzoneStateParser::state));
        return DumpRecordingFactory.pass(time, Inputs.NONE, crc, state, () -> probes(tick));
    }

    /**
     * A probe is a digest of the entries so far, taken wherever the logging function changes. All players' logs are
     * divided as the longest one is, so that the first probe to differ names the call that another player never made.
     * The probes stop where the first log is cut off.
     */
    private PassDetails probes(List<WarzoneTickLog> tick) throws UnreadableException {
        WarzoneTickLog longest = Collections.max(tick, Comparator.comparingInt(WarzoneTickLog::lines));
        int limit = tick.stream()
                .filter(WarzoneTickLog::isCut)
                .mapToInt(WarzoneTickLog::lines)
                .min()
                .orElse(Integer.MAX_VALUE);
        List<String> own = range.parse(firstEntries(limit));
        List<String> functions = longest.range.parse(firstEntries(limit)).stream()
                .map(WarzoneStateParser::function)
                .toList();
        HashStream64 digest = Hashing.komihash5_0().hashStream();
        List<PassDetails.Probe> probes = new ArrayList<>();
        for (int at = 0; at < functions.size(); at++) {
            digest.putString(at < own.size() ? own.get(at) : "");
            if (at + 1 == functions.size() || !functions.get(at + 1).equals(functions.get(at))) {
                Hash hash = Hash.ofText(HexFormat.of().toHexDigits(digest.getAsInt()));
                probes.add(new PassDetails.Probe(functions.get(at), hash));
            }
        }
        return new PassDetails(probes, List.of(), Map.of(), OptionalLong.empty());
    }

    /** Keeps the first {@code limit} of the entries that are compared. */
    private static DumpLineParser<List<String>> firstEntries(int limit) {
        return DumpLineParser.keeping(WarzoneStateParser::isCompared)
                .then(all -> all.subList(0, Math.min(limit, all.size())));
    }

    @Override
    public Ending ending() {
        return isCut() ? Ending.CUT : Ending.CLOSED;
    }

    @Override
    public Value readFirst(int count) throws UnreadableException {
        return range.parseState(firstEntries(count).then(WarzoneStateParser::state));
    }

    @Override
    public SequencedMap<String, String> cells(int line) throws UnreadableException {
        return new LinkedHashMap<>(
                Map.of("", range.parse(firstEntries(line + 1)).getLast()));
    }

    @Override
    public Problem problem(String message) {
        return range.file().problem(Problem.Place.WHOLE_FILE, Problem.Severity.CUT, message);
    }
}

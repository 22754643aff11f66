package dev.rollscope.adapters.zeroad;

import static dev.rollscope.adapters.support.DumpRecordingFactory.report;
import static dev.rollscope.model.Problem.Severity.DAMAGE;
import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One indexed {@code commands.txt}: the match's settings, and each turn's commands and hash. */
final class ZeroAdCommandLog {
    private static final String START = "start {";
    private static final Pattern TURN = Pattern.compile("turn ([0-9]{1,15}) ([0-9]{1,9})");

    /** Player numbers have at most two digits, since every turn gets an input for every player. */
    private static final Pattern COMMAND = Pattern.compile("cmd (-?[0-9]{1,2}) (.*)");

    private static final Pattern HASH = Pattern.compile("hash(-quick)? (\\p{XDigit}{32})");
    private static final Set<String> RECORDS = Set.of("turn", "cmd", "end", "hash", "hash-quick");
    private static final List<String> META = List.of("engine_version", "map", "mods", "settings.Seed");

    /** A turn that has ended. A quick hash covers only the RNG, the next entity id and positions. */
    record Turn(Map<String, List<Value>> commands, @Nullable Hash hash, boolean quick) {}

    private final LogFile file;
    private final Reading reading;
    private final NavigableMap<Long, Turn> turns = new TreeMap<>();
    private final Set<Long> lostTurns = new HashSet<>();
    private Value start = StructValue.EMPTY;
    private OptionalLong firstTurn = OptionalLong.empty();
    private boolean lostStart;
    private boolean repeatsTurn;
    private long number = -1;
    private int milliseconds;
    private @Nullable Map<String, List<Value>> open;
    private boolean awaitsHash;

    private ZeroAdCommandLog(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
    }

    static boolean recognises(List<String> lines) {
        return !lines.isEmpty() && lines.getFirst().startsWith(START + '"');
    }

    static ZeroAdCommandLog index(LogFile file, Reading reading) throws IOException {
        ZeroAdCommandLog commands = new ZeroAdCommandLog(file, reading);
        DumpLineReader.read(file, reading, commands::line);
        return commands;
    }

    private void line(LogLine line) {
        String text = DumpLineReader.text(line);
        boolean known = text.startsWith(START) || RECORDS.contains(text.split(" ", 2)[0]) || text.contains("\0");
        // An unfinished turn is never used, and its number may be cut.
        if (!known || (!line.terminated() && text.startsWith("turn")) || record(text)) {
            return;
        }
        Problem.Place place = new Problem.Line(line.number());
        if (line.terminated()) {
            reading.report(file.problem(place, DAMAGE, "the record is damaged or out of order"));
            dropTurn();
        } else {
            reading.report(file.problem(place, Problem.Severity.CUT, "the last line is cut short"));
        }
    }

    /** Returns false if the record is damaged or out of order. */
    private boolean record(String text) {
        Matcher match = TURN.matcher(text);
        if (match.matches()) {
            turn(Long.parseLong(match.group(1)));
            milliseconds = Integer.parseInt(match.group(2));
        } else if (text.startsWith(START) && number < 0) {
            Value settings = PrintedValueParser.json(text.substring(START.length() - 1));
            start = Objects.requireNonNullElse(settings, start);
            return settings != null;
        } else if (repeatsTurn || lostTurns.contains(number)) {
            return true;
        } else if (open != null && match.usePattern(COMMAND).matches()) {
            Value command = PrintedValueParser.json(match.group(2));
            return command != null
                    && open.computeIfAbsent(match.group(1), _ -> new ArrayList<>())
                            .add(command);
        } else if (open != null && text.equals("end")) {
            turns.put(number, new Turn(Map.copyOf(open), null, false));
            open = null;
            awaitsHash = true;
        } else if (awaitsHash && match.usePattern(HASH).matches()) {
            Turn turn = requireNonNull(turns.get(number));
            turns.put(number, new Turn(turn.commands, Hash.ofText(match.group(2)), match.group(1) != null));
            awaitsHash = false;
        } else {
            return false;
        }
        return true;
    }

    /** If turns are missing, the turn before them is dropped too, since its hash may belong to one of them. */
    private void turn(long next) {
        if (number < 0 && !lostStart) {
            firstTurn = OptionalLong.of(next);
        }
        if (number >= 0 && (next != number + 1 || open != null) && !repeatsTurn && !lostTurns.contains(number)) {
            report(reading, file, DAMAGE, "records are missing after the start of turn " + number);
            dropTurn();
        }
        // A repeated turn, as in concatenated files, never replaces the first.
        repeatsTurn = turns.containsKey(next);
        number = next;
        open = new HashMap<>();
        awaitsHash = false;
    }

    private void dropTurn() {
        lostStart |= number < 0;
        if (number >= 0 && !repeatsTurn) {
            lostTurns.add(number);
            turns.remove(number);
        }
    }

    LogFile file() {
        return file;
    }

    NavigableMap<Long, Turn> turns() {
        return turns;
    }

    /** 0, or the turn on which this peer joined. Empty if that turn may have been lost to damage. */
    OptionalLong firstTurn() {
        return firstTurn;
    }

    Set<Long> lostTurns() {
        return lostTurns;
    }

    Optional<String> match() {
        return Optional.ofNullable(at("matchID") instanceof Value.Text(String id) ? id : null);
    }

    void describe(RecordingHeader.Builder header) {
        header.match = match().orElse(header.match);
        header.tickRate = milliseconds > 0 ? OptionalDouble.of(1_000.0 / milliseconds) : OptionalDouble.empty();
        StructValue.Builder meta = StructValue.builder();
        META.forEach(path ->
                Optional.ofNullable(at(path)).ifPresent(value -> meta.put(path.replace("settings.", ""), value)));
        header.meta = meta.build();
        header.names = names();
    }

    /** Players count from 1. Some versions keep a null in the place of Gaia. */
    private Map<String, String> names() {
        Map<String, String> names = new LinkedHashMap<>();
        List<Value> players = at("settings.PlayerData") instanceof Value.Seq seq ? seq.items() : List.of();
        int first = !players.isEmpty() && players.getFirst() instanceof Value.Null ? 0 : 1;
        for (int at = 0; at < players.size(); at++) {
            if (players.get(at) instanceof StructValue player
                    && player.get("Name") instanceof Value.Text(String name)) {
                names.put(Integer.toString(first + at), name);
            }
        }
        return names;
    }

    private @Nullable Value at(String path) {
        return AttributePath.parse(path).in(start);
    }
}

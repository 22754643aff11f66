package dev.rollscope.adapters.openra;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.adapter.UnreadableLoggedState;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One indexed sync report, whose traits and effects stay on disk. A file may hold several, since the game appends to it
 * for as long as it runs.
 */
final class OpenRaSyncReport {
    private static final int HEADER_LINES = 4;

    private static final int MAX_PER_FILE = 1_000;
    private static final String TRAILER = "Sync Report System Info:";
    private static final String NO_REPORT = "No sync report available!";
    private static final Pattern FRAME = Pattern.compile("Sync for net frame ([0-9]{1,15}) -+");
    private static final Pattern GAME = Pattern.compile("Game ID: (\\S*) \\(Mod: (.{0,200}) at Version (.{0,200})\\)");

    /** Both the name and the platform may have parentheses. */
    private static final Pattern PLAYER =
            Pattern.compile("Player: (.{0,200}?) \\(((?:Windows|Linux|OSX|Unknown) .*)\\)");

    private static final Pattern ORDER = Pattern.compile("ClientId: (-?[0-9]+) (.*)");

    private enum Section {
        HEADER,
        WORLD,
        ORDERS,
        TRAILER
    }

    private final LogFile file;
    private final int ordinal;
    private final LogLineRange.Builder all;
    private final LogLineRange.Builder world;
    private final LogLineRange.Builder hashed;
    private final StructValue.Builder meta = StructValue.builder();
    private final Map<String, List<List<DumpField>>> ordersByClient = new HashMap<>();
    private List<DumpField> order = new ArrayList<>();
    private Section section = Section.HEADER;
    private OptionalLong frame = OptionalLong.empty();
    private boolean worldIsComplete;
    private boolean garbled;
    private @Nullable String player;
    private @Nullable String game;
    private @Nullable String noReportLine;

    private OpenRaSyncReport(LogFile file, int ordinal) {
        this.file = file;
        this.ordinal = ordinal;
        all = new LogLineRange.Builder(file);
        world = new LogLineRange.Builder(file);
        hashed = new LogLineRange.Builder(file);
    }

    static boolean recognises(byte[] head) {
        List<String> lines = DumpLineReader.first(head, HEADER_LINES);
        String first = lines.isEmpty() ? "" : lines.getFirst();
        return first.equals(TRAILER)
                || first.equals(NO_REPORT)
                || PLAYER.matcher(first).matches()
                || lines.stream().anyMatch(line -> FRAME.matcher(line).matches());
    }

    /** Returns the file's reports that hold a state, and reports a problem for each of the others. */
    static List<OpenRaSyncReport> index(LogFile file, Reading reading) throws IOException {
        List<OpenRaSyncReport> reports = new ArrayList<>(List.of(new OpenRaSyncReport(file, 0)));
        DumpLineReader.read(file, reading, line -> {
            String text = DumpLineReader.text(line);
            if (reports.size() <= MAX_PER_FILE && reports.getLast().endsBefore(text)) {
                reports.add(new OpenRaSyncReport(file, reports.size()));
            }
            reports.getLast().line(line, text);
        });
        if (reports.size() > MAX_PER_FILE) {
            throw new IOException("it has more than the limit of " + MAX_PER_FILE + " reports");
        }
        for (OpenRaSyncReport report : reports) {
            if (report.frame.isEmpty()) {
                long line = report.all.build().firstLine();
                Problem.Place place = reports.size() == 1 ? Problem.Place.WHOLE_FILE : new Problem.Line(line);
                String cause = report.noReportLine == null
                        ? "the report stops before it names its frame"
                        : "the report holds no state: this client had run on past the frame, or the server had"
                                + " EnableSyncReports off. It says: " + report.noReportLine;
                reading.report(file.problem(place, Problem.Severity.UNREADABLE, cause));
            }
        }
        return reports.stream().filter(report -> report.frame.isPresent()).toList();
    }

    /** Whether this line starts the next report. One without a state is only a trailer, or only {@link #NO_REPORT}. */
    private boolean endsBefore(String text) {
        if (section == Section.HEADER || Character.isWhitespace(text.charAt(0))) {
            return false;
        }
        return text.equals(NO_REPORT)
                || (section == Section.TRAILER && text.equals(TRAILER))
                || Stream.of(PLAYER, GAME, FRAME)
                        .anyMatch(start -> start.matcher(text).matches());
    }

    private void line(LogLine line, String text) {
        all.add(line);
        if (text.equals(TRAILER) || text.endsWith(NO_REPORT)) {
            section = Section.TRAILER;
            noReportLine = text.endsWith(NO_REPORT) ? text : noReportLine;
        } else if (section == Section.HEADER) {
            header(text);
        } else if (section == Section.WORLD && text.equals("Orders Issued:")) {
            section = Section.ORDERS;
            worldIsComplete = true;
        } else if (section == Section.WORLD) {
            world.add(line);
            hash(text);
        } else if (section == Section.ORDERS) {
            order(text.strip());
        }
    }

    private void header(String text) {
        Matcher match = PLAYER.matcher(text);
        if (match.matches()) {
            player = match.group(1).isBlank() ? null : match.group(1);
            meta.put("platform", new Value.Text(match.group(2)));
        } else if (match.usePattern(GAME).matches()) {
            game = match.group(1).isEmpty() ? null : match.group(1);
            meta.put("mod", new Value.Text(match.group(2))).put("version", new Value.Text(match.group(3)));
        } else if (match.usePattern(FRAME).matches()) {
            frame = OptionalLong.of(Long.parseLong(match.group(1)));
            section = Section.WORLD;
        }
    }

    /** The report lacks the game's overall hash, so one is made from the hashes of the RNG and of every trait. */
    private void hash(String text) {
        garbled |= DumpLineReader.isGarbled(text);
        if (OpenRaStateParser.isHeading(text) || text.startsWith(OpenRaStateParser.RANDOM)) {
            byte[] part = text.substring(text.lastIndexOf('(') + 1).getBytes(UTF_8);
            hashed.add(new LogLine(part, 0, part.length, 0, 0, true));
        }
    }

    /** An order takes several lines, whose keys vary with the release. */
    private void order(String text) {
        Matcher first = ORDER.matcher(text);
        if (first.matches()) {
            order = new ArrayList<>();
            ordersByClient
                    .computeIfAbsent(first.group(1), _ -> new ArrayList<>())
                    .add(order);
        }
        String[] parts = (first.matches() ? first.group(2) : text).split(":", 2);
        if (parts.length == 2) {
            String value = parts[1].strip().replaceAll("^\"|\"?\\.?$", "");
            order.add(new DumpField(parts[0], PrintedValueParser.parse(value)));
        }
    }

    Optional<String> match() {
        return Optional.ofNullable(game);
    }

    /** {@code match} holds all the reports of this one's match, including itself. */
    void publish(List<OpenRaSyncReport> match, Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = game;
        header.peer = match.stream().anyMatch(this::isNamesake) ? null : player;
        header.meta = meta.build();
        header.rng = List.of(PathPattern.parse(OpenRaStateParser.RANDOM));
        RecordingWriter writer = reading.begin(file.origin(ordinal), OpenRaAdapter.FORMAT);
        writer.describe(header.build());
        if (worldIsComplete) {
            LogLineRange lines = world.build();
            // Bytes that are not UTF-8 may have overwritten a trait's heading, and with it part of the hash.
            Hash hash = garbled
                    ? null
                    : Hash.ofText(HexFormat.of().toHexDigits(hashed.build().digest()));
            writer.declare(Feature.PROBES);
            writer.add(DumpRecordingFactory.pass(
                    frame.orElseThrow(),
                    inputs(match),
                    hash,
                    lines.state(OpenRaStateParser::new),
                    () -> OpenRaStateParser.probes(lines)));
        } else {
            String message = "the report stops before the end of its traits and effects, so it is not compared";
            writer.add(DumpRecordingFactory.pass(
                    frame.orElseThrow(), null, UnreadableLoggedState.cut(reading, file, message)));
        }
        writer.publish();
    }

    /** Two clients on one machine have the same player name. A copy of a report is not another client. */
    private boolean isNamesake(OpenRaSyncReport other) {
        return Objects.equals(other.player, player)
                && !other.file.equals(file)
                && other.all.build().digest() != all.build().digest();
    }

    /**
     * A client that only another report lists gave no orders here. That holds only if the list is complete, which the
     * trailer shows; old releases write none.
     */
    private Inputs inputs(List<OpenRaSyncReport> match) {
        boolean expectsTrailer = match.stream().anyMatch(other -> other.section == Section.TRAILER);
        if (section != Section.TRAILER && (expectsTrailer || !all.build().terminated())) {
            return Inputs.NONE;
        }
        Set<String> clients = new TreeSet<>();
        match.forEach(other -> clients.addAll(other.ordersByClient.keySet()));
        List<Inputs.Used> used = new ArrayList<>();
        for (String client : clients) {
            List<Value> orders = ordersByClient.getOrDefault(client, List.of()).stream()
                    .<Value>map(DumpField::struct)
                    .toList();
            used.add(new Inputs.Used(client, new Value.Seq(orders, ListAlignment.BY_INDEX), false));
        }
        return new Inputs(used, false);
    }
}

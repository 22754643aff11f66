package dev.rollscope.adapters.openra;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.dump.DumpField;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.adapters.support.dump.LogLineRange;
import dev.rollscope.adapters.support.json.PrintedValueParser;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.ListAlignment;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one pass over a report finds. The game appends each later report of a run to the first one's file.
 * The traits and effects stay on disk. */
final class OpenRaSyncReport {
    static final int HEADER_LINES = 4;

    private static final int MAX_PER_FILE = 1_000;
    private static final String TRAILER = "Sync Report System Info:";
    private static final String NO_REPORT = "No sync report available!";
    private static final Pattern FRAME = Pattern.compile("Sync for net frame ([0-9]{1,15}) -+");
    private static final Pattern GAME = Pattern.compile("Game ID: (\\S*) \\(Mod: (.{0,200}) at Version (.{0,200})\\)");

    /** Both the name and the platform may have parentheses. */
    private static final Pattern PLAYER =
            Pattern.compile("Player: (.{0,200}?) \\(((?:Windows|Linux|OSX|Unknown) .*)\\)");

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
    private final Orders orders = new Orders();
    private final StructValue.Builder metaFields = StructValue.builder();
    private StructValue meta = StructValue.EMPTY;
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

    static boolean recognises(List<String> lines) {
        String first = lines.isEmpty() ? "" : lines.getFirst();
        return first.equals(TRAILER)
                || first.equals(NO_REPORT)
                || PLAYER.matcher(first).matches()
                || lines.stream().anyMatch(line -> FRAME.matcher(line).matches());
    }

    /** The reports that hold a state. */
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
            report.meta = report.metaFields.build();
            if (report.frame.isEmpty()) {
                reading.report(file.problem(
                        reports.size() == 1
                                ? Problem.Place.WHOLE_FILE
                                : new Problem.Line(report.all.build().firstLine()),
                        Problem.Severity.UNREADABLE,
                        report.noReportLine == null
                                ? "the report stops before it names its frame"
                                : "the report holds no state: this client had run on past the frame, or the server had"
                                        + " EnableSyncReports off. It says: " + report.noReportLine));
            }
        }
        return reports.stream().filter(report -> report.frame.isPresent()).toList();
    }

    /** A report that lacks its frame is only a trailer or, in old releases, only the refusal. */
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
            orders.line(text.strip());
        }
    }

    private void header(String text) {
        Matcher match = PLAYER.matcher(text);
        if (match.matches()) {
            player = match.group(1).isBlank() ? null : match.group(1);
            metaFields.put("platform", new Value.Text(match.group(2)));
        } else if (match.usePattern(GAME).matches()) {
            game = match.group(1).isEmpty() ? null : match.group(1);
            metaFields.put("mod", new Value.Text(match.group(2))).put("version", new Value.Text(match.group(3)));
        } else if (match.usePattern(FRAME).matches()) {
            frame = OptionalLong.of(Long.parseLong(match.group(1)));
            section = Section.WORLD;
        }
    }

    private void hash(String text) {
        garbled |= DumpLineReader.isGarbled(text);
        if (OpenRaStateParser.isHeading(text) || text.startsWith(OpenRaStateParser.RANDOM)) {
            byte[] part = text.substring(text.lastIndexOf('(') + 1).getBytes(UTF_8);
            hashed.add(new LogLine(part, 0, part.length, 0, 0, true));
        }
    }

    LogFile file() {
        return file;
    }

    Origin origin() {
        return file.origin(ordinal);
    }

    long frame() {
        return frame.orElseThrow();
    }

    @Nullable
    String player() {
        return player;
    }

    @Nullable
    String game() {
        return game;
    }

    StructValue meta() {
        return meta;
    }

    /** Null if the report was cut within it. */
    @Nullable
    LogLineRange world() {
        return worldIsComplete ? world.build() : null;
    }

    /** The game's overall hash is not in the report. This one differs when a trait's does, even in an unprinted field.
     * There is none if bytes that are not UTF-8 may have taken a trait's line. */
    @Nullable
    Hash hash() {
        return garbled
                ? null
                : Hash.ofText(HexFormat.of().toHexDigits(hashed.build().digest()));
    }

    Orders orders() {
        return orders;
    }

    long digest() {
        return all.build().digest();
    }

    boolean hasTrailer() {
        return section == Section.TRAILER;
    }

    boolean isTerminated() {
        return all.build().terminated();
    }

    /** The orders of a report's frame, by client. Their keys vary with the release. */
    static final class Orders {
        private static final Pattern FIRST = Pattern.compile("ClientId: (-?[0-9]+) (.*)");

        private final Map<String, List<List<DumpField>>> byClient = new HashMap<>();
        private List<DumpField> order = new ArrayList<>();

        void line(String text) {
            Matcher first = FIRST.matcher(text);
            if (first.matches()) {
                order = new ArrayList<>();
                byClient.computeIfAbsent(first.group(1), _ -> new ArrayList<>()).add(order);
            }
            String[] parts = (first.matches() ? first.group(2) : text).split(":", 2);
            if (parts.length == 2) {
                order.add(new DumpField(
                        parts[0], PrintedValueParser.parse(parts[1].strip().replaceAll("^\"|\"?\\.?$", ""))));
            }
        }

        Set<String> clients() {
            return byClient.keySet();
        }

        Value of(String client) {
            return new Value.Seq(
                    byClient.getOrDefault(client, List.of()).stream()
                            .<Value>map(DumpField::struct)
                            .toList(),
                    ListAlignment.BY_INDEX);
        }
    }
}

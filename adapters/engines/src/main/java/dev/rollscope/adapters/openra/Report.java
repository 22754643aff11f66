package dev.rollscope.adapters.openra;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollscope.adapters.support.Line;
import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.adapters.support.dump.Passage;
import dev.rollscope.model.Hash;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.Struct;
import dev.rollscope.model.value.Value;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What one pass over a report finds. The traits and effects stay on disk. */
final class Report {
    static final int HEADER_LINES = 4;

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
    private final Passage.Builder all;
    private final Passage.Builder world;
    private final Passage.Builder hashed;
    private final Orders orders = new Orders();
    private final Struct.Builder metaFields = Struct.builder();
    private Struct meta = Struct.EMPTY;
    private Section section = Section.HEADER;
    private OptionalLong frame = OptionalLong.empty();
    private boolean worldIsWhole;
    private @Nullable String player;
    private @Nullable String game;
    private @Nullable String refusal;

    private Report(LogFile file) {
        this.file = file;
        all = new Passage.Builder(file);
        world = new Passage.Builder(file);
        hashed = new Passage.Builder(file);
    }

    static boolean begins(List<String> lines) {
        String first = lines.isEmpty() ? "" : lines.getFirst();
        return first.equals(TRAILER)
                || first.equals(NO_REPORT)
                || PLAYER.matcher(first).matches()
                || lines.stream().anyMatch(line -> FRAME.matcher(line).matches());
    }

    static @Nullable Report index(LogFile file, Reading reading) throws IOException {
        Report report = new Report(file);
        Lines.read(file, reading, report::line);
        report.meta = report.metaFields.build();
        if (report.frame.isPresent()) {
            return report;
        }
        Dumps.report(
                reading,
                file,
                Problem.Severity.UNREADABLE,
                report.refusal == null
                        ? "the report stops before it names its frame"
                        : "the report holds no state: this client had run on past the frame, or the server had"
                                + " EnableSyncReports off. It says: " + report.refusal);
        return null;
    }

    private void line(Line line) {
        all.add(line);
        String text = Lines.text(line);
        if (text.equals(TRAILER)
                || text.endsWith(NO_REPORT)
                || (section == Section.ORDERS && text.startsWith("Player: "))) {
            section = Section.TRAILER;
            refusal = text.endsWith(NO_REPORT) ? text : refusal;
        } else if (section == Section.HEADER) {
            header(text);
        } else if (section == Section.WORLD && text.equals("Orders Issued:")) {
            section = Section.ORDERS;
            worldIsWhole = true;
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
        if (WorldParser.isHeading(text) || text.startsWith(WorldParser.RANDOM)) {
            byte[] part = text.substring(text.lastIndexOf('(') + 1).getBytes(UTF_8);
            hashed.add(new Line(part, 0, part.length, 0, 0, true));
        }
    }

    LogFile file() {
        return file;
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

    Struct meta() {
        return meta;
    }

    /** Null if the report was cut within it. */
    @Nullable
    Passage world() {
        return worldIsWhole ? world.build() : null;
    }

    /** The game's overall hash is not in the report. This one differs when a trait's does, even in an unprinted field. */
    Hash hash() {
        return Hash.ofText(HexFormat.of().toHexDigits(hashed.build().digest()));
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
}

package dev.rollscope.ui.loading;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.grouping.MatchGrouper;
import dev.rollscope.analysis.grouping.MatchLogGroup;
import dev.rollscope.analysis.grouping.logs.LogSummaryForGrouping;
import dev.rollscope.analysis.grouping.logs.LogToPeerAssignment;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Recording;
import dev.rollscope.session.LogSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The Assign logs dialog's model: which logs are which peer of which match, before the user applies it. */
public final class LogAssignmentDraft {
    /** The dialog builds controls for every row. More logs are assigned with the command line's options. */
    static final int MAX_ROWS = 200;

    private final List<Recording> recordings;
    private final Map<Key, Row> rows = new LinkedHashMap<>();

    /** Until the user has chosen matches, naming a peer or leaving a log out may regroup the others. */
    private boolean matchesStated;

    /** {@code run} is 0 for a file that was not read. */
    private record Key(List<String> location, int run) {
        static Key of(Origin origin) {
            return new Key(origin.location(), origin.ordinal() + 1);
        }
    }

    /**
     * One recording. A file with several has a row for each.
     *
     * @param match from 1
     * @param peer empty unless the user has named it
     * @param defaultPeer the name that it has otherwise
     */
    public record Row(
            String title,
            String detail,
            Path path,
            int run,
            BooleanProperty included,
            IntegerProperty match,
            StringProperty peer,
            StringProperty defaultPeer) {

        public boolean isRead() {
            return run > 0;
        }
    }

    /** Not for the JavaFX thread: it summarises every log. */
    LogAssignmentDraft(LogSession session, List<LogToPeerAssignment> stated, Path anyLog) {
        recordings = session.recordings();
        Path root = requireNonNull(anyLog.toAbsolutePath().getRoot());
        Set<LogSummaryForGrouping> logs =
                LogSummaryForGrouping.of(recordings, List.of()).keySet();
        Set<List<String>> ofSeveralRuns = new HashSet<>();
        logs.stream()
                .map(LogSummaryForGrouping::origin)
                .filter(origin -> origin.ordinal() > 0)
                .forEach(origin -> ofSeveralRuns.add(origin.location()));
        for (LogSummaryForGrouping log : logs) {
            Key key = Key.of(log.origin());
            String title = log.origin().file() + (ofSeveralRuns.contains(key.location) ? "#" + key.run : "");
            add(key, title, log.frames().map(MessagePhrases::frames).orElse("no frames"), root, stated);
        }
        session.unread().forEach((name, location) -> add(new Key(location, 0), name, "not read", root, stated));
        matchesStated = stated.stream().anyMatch(each -> each.match() != null);
        show(group(stated));
    }

    private void add(Key key, String title, String detail, Path root, List<LogToPeerAssignment> stated) {
        LogToPeerAssignment own = LogToPeerAssignment.of(stated, key.location, key.run);
        Row row = new Row(
                title,
                detail,
                Origin.pathOf(key.location, root.getFileSystem()),
                key.run,
                new SimpleBooleanProperty(!own.skipped()),
                new SimpleIntegerProperty(1),
                new SimpleStringProperty(Objects.requireNonNullElse(own.peer(), "")),
                new SimpleStringProperty(""));
        rows.putIfAbsent(key, row);
    }

    public List<Row> rows() {
        return List.copyOf(rows.values());
    }

    public int lastMatch() {
        return rows.values().stream().mapToInt(row -> row.match.get()).max().orElse(1);
    }

    public void move(Row row, int match) {
        matchesStated = true;
        row.match.set(match);
    }

    public List<LogToPeerAssignment> assignments() {
        List<LogToPeerAssignment> all = new ArrayList<>();
        for (Row row : rows.values()) {
            String match = matchesStated && row.isRead() ? Integer.toString(row.match.get()) : null;
            String peer = row.peer.get().isBlank() ? null : row.peer.get().strip();
            if (match != null || peer != null || !row.included.get()) {
                all.add(new LogToPeerAssignment(row.path, row.run, match, peer, !row.included.get()));
            }
        }
        return all;
    }

    /** The matches that these assignments would give. Not for the JavaFX thread. */
    public List<MatchLogGroup> group(List<LogToPeerAssignment> assignments) {
        return MatchGrouper.group(
                List.copyOf(LogSummaryForGrouping.of(recordings, assignments).keySet()), () -> {});
    }

    /** Numbers the matches in their order, as the window and the commands do. */
    public void show(List<MatchLogGroup> matches) {
        for (int match = 0; match < matches.size(); match++) {
            MatchLogGroup group = matches.get(match);
            for (int log = 0; log < group.logs().size(); log++) {
                Row row = rows.get(Key.of(group.logs().get(log).origin()));
                if (row != null) {
                    row.match.set(match + 1);
                    row.defaultPeer.set(group.peers().get(log));
                }
            }
        }
    }
}

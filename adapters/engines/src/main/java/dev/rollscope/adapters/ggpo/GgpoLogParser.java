package dev.rollscope.adapters.ggpo;

import dev.rollscope.adapters.support.text.FastByteSearch;
import dev.rollscope.adapters.support.text.LogLine;
import dev.rollscope.adapters.support.text.LogLineReader;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits the log of one process into sessions, and hands each session its messages. */
final class GgpoLogParser implements LogLineReader.Listener {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9})\\.(\\d{3}) : ");
    private static final int MAX_SESSIONS = 1_000;

    private final LogFile file;
    private final Reading reading;
    private final List<GgpoLoggedSession> sessions = new ArrayList<>();
    private final Matcher time = TIME.matcher("");
    private double timeMs = Double.NaN;
    private boolean pastLimit;

    GgpoLogParser(LogFile file, Reading reading) {
        this.file = file;
        this.reading = reading;
        sessions.add(new GgpoLoggedSession(file, 0));
    }

    @Override
    public void line(LogLine line) {
        if (pastLimit) {
            return;
        }
        if (FastByteSearch.indexOf(line.buffer(), line.from(), line.to(), '\0') >= 0) {
            damaged(line.number(), "the text is overwritten with zeros");
            return;
        }
        GgpoMessage message = GgpoMessage.find(line);
        if (message == null) {
            return;
        }
        String text = GgpoMessage.text(line).stripLeading();
        if (time.reset(text).lookingAt()) {
            timeMs = 1_000.0 * number(time, 1) + number(time, 2);
        }
        Matcher fields = message.fieldsIn(text);
        if (fields != null) {
            accept(message, fields, line.number());
        } else if (message == GgpoMessage.SAVED || message == GgpoMessage.LOADED) {
            if (line.terminated()) {
                damaged(line.number(), "a frame's number, size and checksum cannot be read");
            } else {
                report(line.number(), Problem.Severity.CUT, "last line is cut short");
            }
        }
    }

    private void accept(GgpoMessage message, Matcher fields, long line) {
        boolean opensSession = message == GgpoMessage.BOUND || (message == GgpoMessage.SAVED && number(fields, 1) == 0);
        if (opensSession && sessions.getLast().hasAdvanced()) {
            pastLimit = sessions.size() == MAX_SESSIONS;
            if (pastLimit) {
                String limit = "the log has more matches than the limit of " + MAX_SESSIONS;
                report(line, Problem.Severity.UNREADABLE, limit + ", and the rest is not read");
                return;
            }
            sessions.add(new GgpoLoggedSession(file, sessions.size()));
        }
        GgpoLoggedSession session = sessions.getLast();
        if (message == GgpoMessage.SAVED && !session.expects(number(fields, 1))) {
            damaged(line, "frame " + number(fields, 1) + " is saved out of sequence, so lines before it are missing");
        }
        session.accept(message, fields, timeMs);
    }

    static int number(Matcher fields, int group) {
        return Integer.parseInt(fields.group(group));
    }

    @Override
    public void tooLong(long number) {
        damaged(number, LogLineReader.TOO_LONG);
    }

    private void damaged(long line, String cause) {
        report(line, Problem.Severity.DAMAGE, cause);
        sessions.getLast().markGap();
    }

    private void report(long line, Problem.Severity severity, String cause) {
        reading.report(file.problem(new Problem.Line(line), severity, cause));
    }

    /** Reads the whole file, and returns the sessions that saved a frame. */
    List<GgpoLoggedSession> parse() throws IOException {
        if (LogLineReader.hasOnlyCarriageReturns(file.head())) {
            reportOfFile(Problem.Severity.UNREADABLE, LogLineReader.CARRIAGE_RETURNS);
            return List.of();
        }
        LogLineReader.read(file, reading, this);
        sessions.forEach(GgpoLoggedSession::finish);
        List<GgpoLoggedSession> played = sessions.stream()
                .filter(session -> session.parsed().passes().size() > 0)
                .toList();
        if (played.isEmpty() && sessions.getFirst().receivedInput()) {
            reportOfFile(Problem.Severity.NOTE, "is a spectator's log, which has no checksums to compare");
        } else if (played.isEmpty()) {
            reportOfFile(Problem.Severity.UNREADABLE, "it ends before the first frame was saved");
        } else if (!played.stream().allMatch(GgpoLoggedSession::hasChecksums)) {
            reportOfFile(
                    Problem.Severity.NOTE,
                    "every checksum is 0, so nothing can be compared; set one in the `save_game_state` callback");
        }
        return played;
    }

    private void reportOfFile(Problem.Severity severity, String message) {
        reading.report(file.problem(Problem.Place.WHOLE_FILE, severity, message));
    }
}

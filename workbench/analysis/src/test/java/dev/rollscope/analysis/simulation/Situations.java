package dev.rollscope.analysis.simulation;

import dev.rollscope.analysis.Report;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import net.jqwik.api.statistics.Statistics;

/** The situations that a generated match is in, so that the properties can show that they meet each one. */
final class Situations {
    private static final int FEWEST = 3;

    private record Case(Session session, Session.Played match, Report report) {
        boolean anyLog(Predicate<PeerLog> test) {
            return match.logs().stream().anyMatch(test);
        }

        boolean anyRow(Predicate<Row> test) {
            return anyLog(log -> log.kept().stream().anyMatch(test));
        }

        boolean is(String verdict) {
            return report.verdict().equals(verdict);
        }
    }

    private static final Map<String, Predicate<Case>> ALL = all();

    private Situations() {}

    private static Map<String, Predicate<Case>> all() {
        Map<String, Predicate<Case>> all = new LinkedHashMap<>();
        for (Habits.Style style : Habits.Style.values()) {
            all.put("style " + style, c -> c.anyLog(log -> log.habits().style() == style));
        }
        for (Session.Restart restart : Session.Restart.values()) {
            all.put("restart " + restart, c -> c.session.restart() == restart);
        }
        for (Fault.Kind kind : Fault.Kind.values()) {
            all.put("fault " + kind, c -> c.match.game().fault().kind() == kind);
        }
        all.put("five peers", c -> c.match.logs().size() == 5);
        all.put("patch", c -> c.anyRow(row -> row instanceof Row.Run run && run.patchBase() != null));
        all.put("numbered snapshot", c -> c.anyRow(row -> row instanceof Row.Snapshot late && late.pass() != null));
        all.put("gap", c -> c.anyRow(new Row.Loss(true)::equals));
        all.put("damaged line", c -> c.anyRow(new Row.Loss(false)::equals));
        all.put("inputs apart", c -> c.anyLog(log -> log.habits().inputsApart()));
        all.put(
                "new file on reconnect",
                c -> c.anyLog(log -> log.habits().newFileOnReconnect()) && c.anyRow(PeerLog::isResync));
        all.put("cut after a restore", c -> c.anyLog(log -> log.kept().getLast() instanceof Row.Restore));

        all.put("inconclusive with loss", c -> c.is(Report.INCONCLUSIVE) && c.anyLog(PeerLog::lostRecords));
        all.put("desync despite loss", c -> c.is(Report.DESYNC) && c.anyLog(PeerLog::lostRecords));
        all.put(
                "desync before a resync",
                c -> c.is(Report.DESYNC)
                        && new GroundTruth(c.match)
                                .faulty().stretches().stream()
                                        .skip(1)
                                        .anyMatch(after -> after.truth().firstKey() > c.report.frame()));
        all.put("hash noticed late", c -> c.report.hashFrame() != null && c.report.hashFrame() > c.report.frame());
        all.put("sparse desync", c -> c.report.lastAgreed() != null && c.report.lastAgreed() < c.report.frame() - 1);
        all.put("harmless inputs", c -> c.is(Report.IN_SYNC) && c.report.inputFrame() != null);
        all.put("odd peer", c -> !c.report.odd().isEmpty());
        return all;
    }

    static void note(Session session, Session.Played match, Report report) {
        ALL.forEach((name, applies) -> {
            if (applies.test(new Case(session, match, report))) {
                Statistics.collect(name);
            }
        });
        Statistics.coverage(met -> ALL.keySet().forEach(name -> met.check(name).count(count -> count >= FEWEST)));
    }
}

package dev.rollscope.analysis.simulation;

import dev.rollscope.analysis.VerdictFacts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import net.jqwik.api.statistics.Statistics;

/** The situations that a generated match is in, so that the properties can show that they meet each one. */
final class MatchSituations {
    private static final int FEWEST = 3;

    private record Case(SimulatedSession session, SimulatedSession.Played match, VerdictFacts report) {
        boolean anyLog(Predicate<SimulatedPeerLog> test) {
            return match.logs().stream().anyMatch(test);
        }

        boolean anyRow(Predicate<SimulatedRecord> test) {
            return anyLog(log -> log.kept().stream().anyMatch(test));
        }

        boolean is(String verdict) {
            return report.verdict().equals(verdict);
        }
    }

    private static final Map<String, Predicate<Case>> ALL = all();

    private MatchSituations() {}

    private static Map<String, Predicate<Case>> all() {
        Map<String, Predicate<Case>> all = new LinkedHashMap<>();
        for (PeerLoggingHabits.Style style : PeerLoggingHabits.Style.values()) {
            all.put("style " + style, c -> c.anyLog(log -> log.habits().style() == style));
        }
        for (SimulatedSession.Restart restart : SimulatedSession.Restart.values()) {
            all.put("restart " + restart, c -> c.session.restart() == restart);
        }
        for (SimulatedFault.Kind kind : SimulatedFault.Kind.values()) {
            all.put("fault " + kind, c -> c.match.game().fault().kind() == kind);
        }
        all.put("five peers", c -> c.match.logs().size() == 5);
        all.put("patch", c -> c.anyRow(row -> row instanceof SimulatedRecord.Run run && run.patchBase() != null));
        all.put(
                "numbered snapshot",
                c -> c.anyRow(row -> row instanceof SimulatedRecord.Snapshot late && late.pass() != null));
        all.put("gap", c -> c.anyRow(new SimulatedRecord.Loss(true)::equals));
        all.put("damaged line", c -> c.anyRow(new SimulatedRecord.Loss(false)::equals));
        all.put("inputs apart", c -> c.anyLog(log -> log.habits().inputsApart()));
        all.put(
                "new file on reconnect",
                c -> c.anyLog(log -> log.habits().newFileOnReconnect()) && c.anyRow(SimulatedPeerLog::isResync));
        all.put("cut after a restore", c -> c.anyLog(log -> log.kept().getLast() instanceof SimulatedRecord.Restore));

        all.put(
                "inconclusive with loss",
                c -> c.is(VerdictFacts.INCONCLUSIVE) && c.anyLog(SimulatedPeerLog::lostRecords));
        all.put("desync despite loss", c -> c.is(VerdictFacts.DESYNC) && c.anyLog(SimulatedPeerLog::lostRecords));
        all.put(
                "desync before a resync",
                c -> c.is(VerdictFacts.DESYNC)
                        && new MatchGroundTruth(c.match)
                                .faulty().stretches().stream()
                                        .skip(1)
                                        .anyMatch(after -> after.truth().firstKey() > c.report.frame()));
        all.put("hash noticed late", c -> c.report.hashFrame() != null && c.report.hashFrame() > c.report.frame());
        all.put("sparse desync", c -> c.report.lastAgreed() != null && c.report.lastAgreed() < c.report.frame() - 1);
        all.put("harmless inputs", c -> c.is(VerdictFacts.IN_SYNC) && c.report.inputFrame() != null);
        all.put("odd peer", c -> !c.report.odd().isEmpty());
        return all;
    }

    static void note(SimulatedSession session, SimulatedSession.Played match, VerdictFacts report) {
        ALL.forEach((name, applies) -> {
            if (applies.test(new Case(session, match, report))) {
                Statistics.collect(name);
            }
        });
        Statistics.coverage(met -> ALL.keySet().forEach(name -> met.check(name).count(count -> count >= FEWEST)));
    }
}

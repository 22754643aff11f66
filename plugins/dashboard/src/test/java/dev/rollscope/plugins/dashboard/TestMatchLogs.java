package dev.rollscope.plugins.dashboard;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.performance.MatchPerformanceSamples;
import dev.rollscope.plugins.dashboard.model.MatchPerformanceSeries;
import dev.rollscope.session.LogSession;
import dev.rollscope.session.Workbench;
import dev.rollscope.session.io.UserException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Writes small matches with known costs, and reads them back. */
public final class TestMatchLogs {
    private TestMatchLogs() {}

    /** 100 frames at 20 a second. Every pass takes {@code micros}, and {@code depth} gives the rollback before a frame. */
    public static String log(String peer, String build, int micros, IntUnaryOperator depth) {
        StringBuilder log = new StringBuilder(
                "{'type':'header','peer':'%s','tickRate':20,'meta':{'build':'%s'}}\n".formatted(peer, build));
        for (int frame = 0; frame < 100; frame++) {
            for (int pass = frame - depth.applyAsInt(frame); pass <= frame; pass++) {
                log.append("{'frame':%d,'us':%d,'zones':{'ai':%d}}\n".formatted(pass, micros, micros / 2));
            }
        }
        return log.toString().replace('\'', '"');
    }

    public static MatchPerformanceSeries read(Path scratch, String... logs) throws IOException, UserException {
        Path folder = Files.createTempDirectory(scratch, "match");
        for (int peer = 0; peer < logs.length; peer++) {
            Files.writeString(folder.resolve("peer" + peer + ".jsonl"), logs[peer]);
        }
        try (LogSession session = Workbench.load().open(List.of(folder), List.of())) {
            session.read();
            Match match = session.matches().getFirst();
            return new MatchPerformanceSeries(
                    MatchPerformanceSamples.of(match), match.peers().getFirst().frames());
        }
    }
}

package dev.rollscope.adapters.warzone;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;
import static java.util.Objects.requireNonNull;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.LoggedFrameLines;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** Reads Warzone 2100's desync logs. Each is one player's trace of one tick, and its frame is the game time in ms. */
public final class WarzoneAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "Warzone 2100 desync log",
            "warzone2100",
            Set.of(Feature.MATCH_ID),
            Map.of(Feature.GUESSES, "Warzone 2100 is lockstep: it never predicts an order."));

    private static final double FRAMES_PER_SECOND = 1_000;

    @Override
    public String name() {
        return "Warzone 2100";
    }

    @Override
    public boolean claims(byte[] head) {
        return DumpLineReader.first(head, 1).stream().anyMatch(line -> line.startsWith(WarzoneTickLog.BEGIN));
    }

    @Override
    public boolean gathersFiles() {
        return true;
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        Map<String, List<WarzoneTickLog>> matches = WarzoneMatchSplitter.split(
                DumpRecordingFactory.index(files, reading, file -> WarzoneTickLog.index(file, reading)));
        matches.forEach((id, logs) -> {
            Map<List<String>, List<WarzoneTickLog>> peers = WarzoneMatchSplitter.byPeer(logs);
            Map<WarzoneTickLog, Pass> passes = new HashMap<>();
            for (List<WarzoneTickLog> scope : WarzoneMatchSplitter.scopes(peers)) {
                for (List<WarzoneTickLog> tick :
                        group(scope, WarzoneTickLog::time).values()) {
                    tick.forEach(log -> passes.put(log, log.pass(tick, reading)));
                }
            }
            peers.forEach((path, own) -> {
                RecordingHeader.Builder header = new RecordingHeader.Builder();
                header.match = matches.size() > 1 ? id : null;
                header.tickRate = OptionalDouble.of(FRAMES_PER_SECOND);
                header.rng = WarzoneStateParser.RNG;
                header.meta = own.getFirst().meta();
                List<LogFile> ownFiles =
                        own.stream().map(log -> log.range().file()).toList();
                RecordingWriter writer = DumpRecordingFactory.begin(reading, ownFiles, path, FORMAT, header.build());
                writer.declare(Feature.PROBES);
                own.forEach(log -> writer.add(requireNonNull(passes.get(log))));
                writer.add(uncertainEnd(own));
                writer.publish();
            });
        });
    }

    /** The game cuts long logs off. The analysis compares such a log as far as its entries go. */
    private static UncertainLogEnd uncertainEnd(List<WarzoneTickLog> logs) {
        Map<Long, LoggedFrameLines> texts = new HashMap<>();
        logs.stream().filter(log -> log.shortfall() == null || log.isCut()).forEach(log -> texts.put(log.time(), log));
        List<Long> cut = logs.stream()
                .filter(WarzoneTickLog::isCut)
                .map(WarzoneTickLog::time)
                .toList();
        return new UncertainLogEnd.UnclosedText(cut, texts::get, UncertainLogEnd.Extent.FRAME);
    }
}

package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.adapters.support.dump.DumpLineReader;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.UncertainLogEnd;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads LockstepEngine dumps. Each file is one peer's, and has a block with the state before each tick. */
public final class LockstepEngineDumpAdapter implements Adapter {
    private static final Format FORMAT = DumpRecordingFactory.format(
            "LockstepEngine dump",
            "lockstepengine",
            Set.of(Feature.CONFIRMATIONS),
            Map.of(Feature.GUESSES, "A resimulated tick overwrites its block, so a dump shows no rollbacks."));

    private static final List<PathPattern> RNG = List.of(PathPattern.parse("RandomService"));

    /** How far the engine runs ahead of the server's inputs. */
    private static final int MAX_PREDICTED_TICKS = 30;

    @Override
    public String name() {
        return "LockstepEngine";
    }

    @Override
    public boolean claims(byte[] head) {
        return DumpLineReader.first(head, 1).stream()
                .anyMatch(line -> LockstepEngineStateParser.TICK.matcher(line).matches());
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<Boolean> commas = DumpRecordingFactory.index(
                files, reading, file -> LockstepEngineValueParser.usesDecimalCommas(file.head()));
        LockstepEngineValueParser values = new LockstepEngineValueParser(commas.contains(true));
        reading.eachFile(files, file -> write(file, LockstepEngineDumpIndexer.index(file, reading, values), reading));
    }

    private static void write(LogFile file, List<Pass> ticks, Reading reading) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.rng = RNG;
        RecordingWriter writer = DumpRecordingFactory.begin(reading, List.of(file), FORMAT, header.build());
        ticks.forEach(writer::add);
        if (!ticks.isEmpty()) {
            long last = ticks.getLast().frame();
            writer.add(new UncertainLogEnd.UnmarkedPredictions(new FrameRange(last - MAX_PREDICTED_TICKS + 1, last)));
        }
        writer.publish();
    }
}

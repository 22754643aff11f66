package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Header;
import dev.rollscope.model.OpenEnd;
import dev.rollscope.model.Pass;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Each file is a peer, and each of its blocks the state before a tick. */
public final class LockstepEngineAdapter implements Adapter {
    private static final Format FORMAT = Dumps.format(
            "LockstepEngine dump",
            "lockstepengine",
            Set.of(Feature.CONFIRMATIONS),
            Map.of(Feature.GUESSES, "A tick that is run again overwrites its block, so a dump shows no rollbacks."));

    private static final List<PathPattern> RNG = List.of(PathPattern.parse("RandomService"));

    /** How far the engine runs ahead of the server's inputs. */
    private static final int MAX_PREDICTED_TICKS = 30;

    @Override
    public String name() {
        return "LockstepEngine";
    }

    @Override
    public boolean claims(byte[] head) {
        return Lines.first(head, 1).stream()
                .anyMatch(line -> Syntax.TICK.matcher(line).matches());
    }

    @Override
    public void read(List<LogFile> files, Reading reading) {
        List<Boolean> commas = Dumps.index(files, reading, file -> Printed.usesDecimalCommas(file.head()));
        Printed printed = new Printed(commas.contains(true));
        reading.eachFile(files, file -> write(file, TickIndexer.index(file, reading, printed), reading));
    }

    private static void write(LogFile file, List<Pass> ticks, Reading reading) {
        Header.Builder header = new Header.Builder();
        header.rng = RNG;
        RecordingWriter writer = Dumps.begin(reading, List.of(file), FORMAT, header.build());
        ticks.forEach(writer::add);
        if (!ticks.isEmpty()) {
            long last = ticks.getLast().frame();
            writer.add(new OpenEnd.UnmarkedPredictions(new FrameRange(last - MAX_PREDICTED_TICKS + 1, last)));
        }
        writer.publish();
    }
}

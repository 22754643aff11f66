package dev.rollscope.adapters.lockstepengine;

import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.adapters.support.dump.Lines;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.Header;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.Pass;
import dev.rollscope.model.Problem;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.Adapter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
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

    private record Peer(LogFile file, List<Pass> ticks) {}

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
        List<Peer> peers =
                Dumps.index(files, reading, file -> new Peer(file, TickIndexer.index(file, reading, printed)));
        peers.forEach(peer -> write(peer, firstPrediction(peer, peers), reading));
    }

    /**
     * Nothing marks the last ticks as predictions. Those that used the same inputs as the other peers are as good as
     * confirmed; from the first that did not, they may be guesses.
     */
    private static OptionalLong firstPrediction(Peer peer, List<Peer> all) {
        Map<Long, Inputs> own = new HashMap<>();
        peer.ticks.forEach(tick -> own.put(tick.frame(), tick.inputs()));
        OptionalLong first = all.stream()
                .flatMap(other -> other.ticks.stream())
                .filter(theirs -> differ(own.getOrDefault(theirs.frame(), Inputs.NONE), theirs.inputs()))
                .mapToLong(Pass::frame)
                .min();
        return first.isPresent() && first.getAsLong() > peer.ticks.getLast().frame() - MAX_PREDICTED_TICKS
                ? first
                : OptionalLong.empty();
    }

    private static boolean differ(Inputs a, Inputs b) {
        return !a.players().isEmpty() && a.players().size() == b.players().size() && !a.equals(b);
    }

    private static void write(Peer peer, OptionalLong predictedFrom, Reading reading) {
        Header.Builder header = new Header.Builder();
        header.rng = RNG;
        RecordingWriter writer = Dumps.begin(reading, List.of(peer.file), FORMAT, header.build());
        for (Pass tick : peer.ticks) {
            writer.add(
                    predictedFrom.isEmpty()
                            ? tick
                            : tick.confirmedTo(Math.min(tick.frame(), predictedFrom.getAsLong() - 1)));
        }
        writer.publish();
        predictedFrom.ifPresent(tick -> Dumps.report(
                reading,
                peer.file,
                Problem.Severity.NOTE,
                "the ticks from " + tick + " on are not compared: the peers used other inputs there, and the last "
                        + MAX_PREDICTED_TICKS + " ticks of a dump may be predictions"));
    }
}

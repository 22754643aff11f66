package dev.rollscope.adapters.slippi;

import dev.rollscope.model.Event;
import dev.rollscope.model.Header;
import dev.rollscope.model.Origin;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One file's recording, and what tells which match it is of. */
final class Replay {
    private static final int TICK_RATE = 60;
    private static final int OPENING_FRAMES = 600;

    private final RecordingWriter writer;
    private final Header.Builder header;
    private final String gameId;
    private final int fileIndex;
    private final long firstFrame;
    private final int[] opening;

    private record Happenings(List<Struct> events) implements PassDetails.Ref {
        @Override
        public PassDetails readDetails() {
            return new PassDetails(List.of(), events, Map.of(), OptionalLong.empty());
        }
    }

    private Replay(
            RecordingWriter writer, Origin origin, Layout layout, GameStart start, Guesses guesses, long firstFrame) {
        this.writer = writer;
        this.firstFrame = firstFrame;
        header = header(start, guesses);
        header.local = Field.notCompared(layout);
        gameId = start.id();
        fileIndex = origin.fileIndex();
        opening = guesses.opening(OPENING_FRAMES);
    }

    static Replay of(
            LogFile file,
            Reading reading,
            Layout layout,
            GameStart start,
            List<Simulation> simulations,
            boolean endsInDamage,
            boolean gameEnded) {
        RecordingWriter writer = reading.begin(file.origin(0), SlippiAdapter.format(layout.logsFinalizedFrames()));
        Guesses guesses = new Guesses(simulations);
        for (int index = 0; index < simulations.size(); index++) {
            Simulation simulation = simulations.get(index);
            if (simulation.followsDamage) {
                writer.add(new Event.Gap());
            }
            writer.add(new Pass(
                    simulation.frame,
                    Double.NaN,
                    Double.NaN,
                    OptionalLong.of(simulation.finalized),
                    guesses.inputsOf(index),
                    null,
                    new FrameState(file, layout, simulation),
                    simulation.events.isEmpty() ? null : new Happenings(simulation.events)));
        }
        if (endsInDamage) {
            writer.add(new Event.Gap());
        } else if (gameEnded) {
            writer.markClosed();
        }
        return new Replay(
                writer,
                file.origin(0),
                layout,
                start,
                guesses,
                simulations.isEmpty() ? 0 : simulations.getFirst().frame);
    }

    private static Header.Builder header(GameStart start, Guesses guesses) {
        Header.Builder header = new Header.Builder();
        header.tickRate = OptionalDouble.of(TICK_RATE);
        header.localPlayers = guesses.localPlayers(start.names().keySet());
        header.singlePrecision = true;
        // The game also reads the raw sticks, and a re-run on the same processed input may end otherwise.
        header.partialInputs = true;
        header.meta = start.meta();

        header.rng = List.of(PathPattern.parse("seed"));
        Map<String, String> names = new LinkedHashMap<>(start.names());
        start.names().forEach((port, name) -> names.put("players." + port, name));
        header.names = names;
        return header;
    }

    int fileIndex() {
        return fileIndex;
    }

    String gameId() {
        return gameId;
    }

    /** Peers exchange their inputs, so those go on agreeing after a desync; in two games few do. */
    boolean isPlayedLike(Replay other) {
        int common = firstFrame == other.firstFrame ? Math.min(opening.length, other.opening.length) : 0;
        return 4
                        * IntStream.range(0, common)
                                .filter(frame -> opening[frame] != other.opening[frame])
                                .count()
                <= common;
    }

    void publishAs(String match) {
        header.match = match;
        writer.describe(header.build());
        writer.publish();
    }
}

package dev.rollscope.adapters.slippi;

import dev.rollscope.model.Event;
import dev.rollscope.model.Header;
import dev.rollscope.model.MatchEvidence;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.Struct;
import it.unimi.dsi.fastutil.ints.IntList;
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

    /** Old versions have no session id and few seeds, so games with one id are also held to the same inputs. */
    private record Opening(String title, long firstFrame, IntList inputs) implements MatchEvidence {

        /** Peers exchange their inputs, so those go on agreeing after a desync; in two games few do. */
        @Override
        public Link linkTo(MatchEvidence evidence) {
            Opening other = (Opening) evidence;
            int common = firstFrame == other.firstFrame ? Math.min(inputs.size(), other.inputs.size()) : 0;
            long differing = IntStream.range(0, common)
                    .filter(frame -> inputs.getInt(frame) != other.inputs.getInt(frame))
                    .count();
            return 4 * differing <= common
                    ? new SameMatch(common > 0 ? 0 : 1, (double) differing / Math.max(1, common))
                    : new OtherMatch("their players' first inputs differ");
        }
    }

    private record Happenings(List<Struct> events) implements PassDetails.Ref {
        @Override
        public PassDetails readDetails() {
            return new PassDetails(List.of(), events, Map.of(), OptionalLong.empty());
        }
    }

    private Replay() {}

    static void publish(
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
        long firstFrame = simulations.isEmpty() ? 0 : simulations.getFirst().frame;
        Header.Builder header = header(start, guesses);
        header.local = Field.notCompared(layout);
        writer.describe(header.build());
        writer.identify(new Opening(start.id(), firstFrame, IntList.of(guesses.opening(OPENING_FRAMES))));
        writer.publish();
    }

    private static Header.Builder header(GameStart start, Guesses guesses) {
        Header.Builder header = new Header.Builder();
        header.match = start.id();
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
}

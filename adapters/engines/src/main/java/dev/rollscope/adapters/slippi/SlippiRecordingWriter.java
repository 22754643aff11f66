package dev.rollscope.adapters.slippi;

import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.adapter.Reading;
import dev.rollscope.model.value.PathPattern;
import dev.rollscope.model.value.StructValue;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One file's recording, and what tells which match it is of. */
final class SlippiRecordingWriter {
    private static final int TICK_RATE = 60;
    private static final int COMPARED_FRAMES = 600;

    /** Old versions have no session id and few seeds, so games with one id are also held to the same inputs. */
    private record FirstInputs(String title, long firstFrame, IntList inputs) implements SameMatchEvidence {

        /** Peers exchange their inputs, so those go on agreeing after a desync; in two games few do. */
        @Override
        public Link linkTo(SameMatchEvidence evidence) {
            FirstInputs other = (FirstInputs) evidence;
            int common = firstFrame == other.firstFrame ? Math.min(inputs.size(), other.inputs.size()) : 0;
            long differing = IntStream.range(0, common)
                    .filter(frame -> inputs.getInt(frame) != other.inputs.getInt(frame))
                    .count();
            return 4 * differing <= common
                    ? new SameMatch(common > 0 ? 0 : 1, (double) differing / Math.max(1, common))
                    : new OtherMatch("their players' first inputs differ");
        }
    }

    private record GameEvents(List<StructValue> events) implements PassDetails.Ref {
        @Override
        public PassDetails readDetails() {
            return new PassDetails(List.of(), events, Map.of(), OptionalLong.empty());
        }
    }

    private SlippiRecordingWriter() {}

    static void publish(
            LogFile file,
            Reading reading,
            SlippiEventTable table,
            SlippiGameStart start,
            List<SlippiPass> passes,
            boolean endsInDamage,
            boolean gameEnded) {
        RecordingWriter writer = reading.begin(file.origin(0), SlippiAdapter.format(table.logsFinalizedFrames()));
        SlippiPredictionFinder predictions = new SlippiPredictionFinder(passes);
        for (int index = 0; index < passes.size(); index++) {
            SlippiPass pass = passes.get(index);
            if (pass.followsDamage) {
                writer.add(new Event.Gap());
            }
            writer.add(new Pass(
                    pass.frame,
                    Double.NaN,
                    Double.NaN,
                    OptionalLong.of(pass.finalized),
                    predictions.inputsOf(index),
                    null,
                    new SlippiFrameState(file, table, pass),
                    pass.events.isEmpty() ? null : new GameEvents(pass.events)));
        }
        if (endsInDamage) {
            writer.add(new Event.Gap());
        } else if (gameEnded) {
            writer.markClosed();
        }
        long firstFrame = passes.isEmpty() ? 0 : passes.getFirst().frame;
        RecordingHeader.Builder header = header(start, predictions);
        header.local = SlippiEventField.notCompared(table);
        writer.describe(header.build());
        writer.identify(
                new FirstInputs(start.id(), firstFrame, IntList.of(predictions.firstInputHashes(COMPARED_FRAMES))));
        writer.publish();
    }

    private static RecordingHeader.Builder header(SlippiGameStart start, SlippiPredictionFinder predictions) {
        RecordingHeader.Builder header = new RecordingHeader.Builder();
        header.match = start.id();
        header.tickRate = OptionalDouble.of(TICK_RATE);
        header.localPlayers = predictions.localPlayers(start.names().keySet());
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

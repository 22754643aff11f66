package dev.rollscope.adapters.slippi;

import static java.util.Objects.requireNonNull;

import dev.rollscope.model.Event;
import dev.rollscope.model.Pass;
import dev.rollscope.model.PassDetails;
import dev.rollscope.model.RecordingHeader;
import dev.rollscope.model.RecordingWriter;
import dev.rollscope.model.SameMatchEvidence;
import dev.rollscope.model.adapter.LogFile;
import dev.rollscope.model.value.StructValue;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Writes the passes and header of one replay, and the evidence of which match it is. */
final class SlippiRecordingBuilder {
    private static final int COMPARED_FRAMES = 600;

    /** Old versions have no session id and few seeds, so replays with one match id must also have the same inputs. */
    private record FirstInputs(String title, long firstFrame, IntList inputs) implements SameMatchEvidence {

        /** Peers' inputs still agree after a desync, whereas in two different matches few do. */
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

    private SlippiRecordingBuilder() {}

    static void write(
            LogFile file,
            SlippiEventSizeTable table,
            RecordingHeader.Builder header,
            List<SlippiPass> passes,
            RecordingWriter writer) {
        SlippiPredictionFinder predictions = new SlippiPredictionFinder(passes);
        for (int index = 0; index < passes.size(); index++) {
            SlippiPass pass = passes.get(index);
            if (pass.followsDamage) {
                writer.add(new Event.Gap());
            }
            List<StructValue> events = pass.events;
            writer.add(new Pass(
                    pass.frame,
                    Double.NaN,
                    Double.NaN,
                    OptionalLong.of(pass.finalized),
                    predictions.inputsOf(index),
                    null,
                    new SlippiFrameState(file, table, pass.offset, pass.length, pass.digest, pass.stage),
                    events.isEmpty()
                            ? null
                            : () -> new PassDetails(List.of(), events, Map.of(), OptionalLong.empty())));
        }
        header.localPlayers = predictions.localPlayers(header.names.keySet());
        Map<String, String> names = new LinkedHashMap<>(header.names);
        header.names.forEach((port, name) -> names.put("players." + port, name));
        header.names = names;
        header.local = SlippiEventField.notCompared(table);
        writer.describe(header.build());
        long firstFrame = passes.isEmpty() ? 0 : passes.getFirst().frame;
        IntList inputs = IntList.of(predictions.firstInputHashes(COMPARED_FRAMES));
        writer.identify(new FirstInputs(requireNonNull(header.match), firstFrame, inputs));
    }
}

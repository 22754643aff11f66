package dev.rollscope.adapters.slippi;

import dev.rollscope.adapters.support.InputsInterner;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.value.Value;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Infers which inputs were predicted, which a replay does not say. A player is remote if a rollback ever changed their
 * input. A remote input was predicted if its frame was not yet confirmed, or if the frame's last pass had another.
 */
final class SlippiPredictionFinder {
    private static final List<String> PORTS = IntStream.range(0, SlippiEventSizeTable.PORTS)
            .mapToObj(SlippiEventSizeTable::port)
            .toList();

    private final Int2ObjectMap<SlippiPass> lastPassByFrame;
    private final BitSet remote = new BitSet();
    private final BitSet resimulated = new BitSet();
    private final List<SlippiPass> passes;
    private final InputsInterner interner = new InputsInterner();
    private final List<Inputs.Used> used = new ArrayList<>();

    SlippiPredictionFinder(List<SlippiPass> passes) {
        this.passes = passes;
        lastPassByFrame = new Int2ObjectOpenHashMap<>(passes.size());
        for (int index = 0; index < passes.size(); index++) {
            SlippiPass pass = passes.get(index);
            SlippiPass earlier = lastPassByFrame.put(pass.frame, pass);
            resimulated.set(index, earlier != null);
            for (int player = 0; earlier != null && player < SlippiEventSizeTable.PORTS; player++) {
                Value before = earlier.inputs[player];
                if (before != null && pass.inputs[player] != null && !before.equals(pass.inputs[player])) {
                    remote.set(player);
                }
            }
        }
    }

    Inputs inputsOf(int index) {
        SlippiPass pass = passes.get(index);
        SlippiPass last = lastPassByFrame.get(pass.frame);
        // The last resimulation of a frame counts as confirmed, even if the file ends before it says so.
        boolean unconfirmed = pass.frame > pass.finalized && !(resimulated.get(index) && pass.equals(last));
        used.clear();
        for (int player = 0; player < SlippiEventSizeTable.PORTS; player++) {
            Value input = pass.inputs[player];
            if (input != null) {
                boolean predicted = remote.get(player) && (unconfirmed || !input.equals(last.inputs[player]));
                used.add(new Inputs.Used(PORTS.get(player), input, predicted));
            }
        }
        return interner.share(used);
    }

    /** The one player whose input never changed, if all the others' did. */
    List<String> localPlayers(Collection<String> ports) {
        List<String> steady =
                ports.stream().filter(port -> !remote.get(PORTS.indexOf(port))).toList();
        return steady.size() == 1 && !remote.isEmpty() ? steady : List.of();
    }

    /** A hash of the inputs of each of the first confirmed frames. */
    int[] firstInputHashes(int frames) {
        if (passes.isEmpty()) {
            return new int[0];
        }
        return IntStream.iterate(passes.getFirst().frame, frame -> frame + 1)
                .takeWhile(frame -> lastPassByFrame.containsKey(frame) && frame <= passes.getLast().finalized)
                .limit(frames)
                .map(frame -> Arrays.hashCode(lastPassByFrame.get(frame).inputs))
                .toArray();
    }
}

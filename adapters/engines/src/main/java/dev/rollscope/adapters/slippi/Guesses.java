package dev.rollscope.adapters.slippi;

import dev.rollscope.adapters.support.InputsPool;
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
 * Works out which inputs were guesses, which a replay does not say. A player is remote if a rollback ever changed their
 * input. A remote input was a guess if its frame was not yet finalized, or if the frame's last run had another.
 */
final class Guesses {
    private static final List<String> PORTS =
            IntStream.range(0, Layout.PORTS).mapToObj(Layout::port).toList();

    private final Int2ObjectMap<Simulation> last;
    private final BitSet remote = new BitSet();
    private final BitSet rerun = new BitSet();
    private final List<Simulation> simulations;
    private final InputsPool pool = new InputsPool();
    private final List<Inputs.Used> used = new ArrayList<>();

    Guesses(List<Simulation> simulations) {
        this.simulations = simulations;
        last = new Int2ObjectOpenHashMap<>(simulations.size());
        for (int index = 0; index < simulations.size(); index++) {
            Simulation simulation = simulations.get(index);
            Simulation earlier = last.put(simulation.frame, simulation);
            rerun.set(index, earlier != null);
            for (int player = 0; earlier != null && player < Layout.PORTS; player++) {
                Value before = earlier.inputs[player];
                if (before != null && simulation.inputs[player] != null && !before.equals(simulation.inputs[player])) {
                    remote.set(player);
                }
            }
        }
    }

    Inputs inputsOf(int index) {
        Simulation simulation = simulations.get(index);
        Simulation standing = last.get(simulation.frame);
        // A last run that replaced another is taken as the truth, even where the file ends before it is finalized.
        boolean early = simulation.frame > simulation.finalized && !(rerun.get(index) && simulation.equals(standing));
        used.clear();
        for (int player = 0; player < Layout.PORTS; player++) {
            Value input = simulation.inputs[player];
            if (input != null) {
                boolean guessed = remote.get(player) && (early || !input.equals(standing.inputs[player]));
                used.add(new Inputs.Used(PORTS.get(player), input, guessed));
            }
        }
        return pool.share(used);
    }

    /** The one player whose input never changed, if all the others' did. */
    List<String> localPlayers(Collection<String> ports) {
        List<String> steady =
                ports.stream().filter(port -> !remote.get(PORTS.indexOf(port))).toList();
        return steady.size() == 1 && !remote.isEmpty() ? steady : List.of();
    }

    /** A hash of the inputs of each of the first finalized frames. */
    int[] opening(int frames) {
        if (simulations.isEmpty()) {
            return new int[0];
        }
        return IntStream.iterate(simulations.getFirst().frame, frame -> frame + 1)
                .takeWhile(frame -> last.containsKey(frame) && frame <= simulations.getLast().finalized)
                .limit(frames)
                .map(frame -> Arrays.hashCode(last.get(frame).inputs))
                .toArray();
    }
}

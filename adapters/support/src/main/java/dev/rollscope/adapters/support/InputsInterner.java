package dev.rollscope.adapters.support;

import dev.rollscope.model.Inputs;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reuses equal {@link Inputs}. It compares their values by identity, so callers must share equal values first. */
public final class InputsInterner {
    private static final int SLOT_BITS = 12;

    private final @Nullable Inputs[] slots = new Inputs[1 << SLOT_BITS];

    public Inputs share(List<Inputs.Used> players) {
        int mixed = 0;
        for (Inputs.Used used : players) {
            mixed = (mixed + System.identityHashCode(used.value()) + (used.guessed() ? 1 : 0)) * 0x9E3779B1;
        }
        int slot = mixed >>> (Integer.SIZE - SLOT_BITS);
        Inputs known = slots[slot];
        if (known == null || !areSame(known.players(), players)) {
            known = new Inputs(List.copyOf(players), true);
            slots[slot] = known;
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean areSame(List<Inputs.Used> these, List<Inputs.Used> those) {
        boolean same = these.size() == those.size();
        for (int i = 0; same && i < these.size(); i++) {
            Inputs.Used a = these.get(i);
            Inputs.Used b = those.get(i);
            same = a.value() == b.value()
                    && a.guessed() == b.guessed()
                    && a.player().equals(b.player());
        }
        return same;
    }
}

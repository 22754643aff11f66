package dev.rollscope.plugins.match.explain;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The first input of one player that a rollback changed.
 *
 * @param before the first pass that ran on the old input
 * @param after the pass that ran on the new one
 * @param wasPredicted whether the old one was a guess
 * @param confirmed whether the new one is known to be real
 */
record CorrectedInput(
        String player,
        long frame,
        int before,
        int after,
        String oldInput,
        String newInput,
        boolean wasPredicted,
        boolean confirmed) {
    private static final int LONGEST = 60;

    /** In order of frame. Inputs after {@code lastFrame} cannot have changed what happened on it. */
    static List<CorrectedInput> in(Peer peer, Rollback rollback, long lastFrame) {
        Map<String, CorrectedInput> first = new LinkedHashMap<>();
        RecordedPasses passes = peer.passes();
        for (int pass = rollback.firstPass(); rollback.includes(pass) && passes.frame(pass) <= lastFrame; pass++) {
            OptionalInt before = peer.index().newestBefore(passes.frame(pass), rollback.firstPass());
            for (Inputs.Used now : passes.inputs(pass).players()) {
                if (before.isPresent() && !first.containsKey(now.player())) {
                    of(peer, before.getAsInt(), pass, now).ifPresent(found -> first.put(now.player(), found));
                }
            }
        }
        return List.copyOf(first.values());
    }

    private static Optional<CorrectedInput> of(Peer peer, int before, int after, Inputs.Used now) {
        Inputs.Used then = peer.passes().inputs(before).of(now.player());
        Value assumed = then == null ? null : then.value();
        Value actual = now.value();
        if (then == null
                || assumed == null
                || actual == null
                || peer.rules().sameInput(now.player(), assumed, actual)) {
            return Optional.empty();
        }
        List<AttributePath> wrong = peer.rules().inputMismatches(now.player(), assumed, actual).stream()
                .map(mismatch -> DiffSettings.withinInput(mismatch.path()))
                .toList();
        return Optional.of(new CorrectedInput(
                now.player(),
                peer.passes().frame(after),
                firstOn(peer, before, now.player(), assumed),
                after,
                words(assumed, actual, wrong),
                words(actual, assumed, wrong),
                then.guessed(),
                !now.guessed()));
    }

    /** Rollbacks for other reasons may have run the frame on the same guess again since. */
    private static int firstOn(Peer peer, int pass, String player, Value input) {
        OptionalInt earlier = peer.index().newestBefore(peer.passes().frame(pass), pass);
        while (earlier.isPresent() && used(peer, earlier.getAsInt(), player, input)) {
            pass = earlier.getAsInt();
            earlier = peer.index().newestBefore(peer.passes().frame(pass), pass);
        }
        return pass;
    }

    private static boolean used(Peer peer, int pass, String player, Value input) {
        Inputs.Used used = peer.passes().inputs(pass).of(player);
        Value value = used == null ? null : used.value();
        return value != null && peer.rules().sameInput(player, value, input);
    }

    private static String words(Value input, Value other, List<AttributePath> wrong) {
        String words = InputFormatter.beside(input, other, wrong);
        int cut = words.length() > LONGEST ? words.lastIndexOf(", ", LONGEST) : -1;
        return cut < 0 ? words : words.substring(0, cut) + ", …";
    }
}

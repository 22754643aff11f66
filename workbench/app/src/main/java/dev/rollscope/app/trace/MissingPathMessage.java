package dev.rollscope.app.trace;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Feature;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import java.util.Objects;

/** The error for a path that no state has. It lists what a state does hold there, to help with a typo. */
final class MissingPathMessage {
    private static final int SHOWN_KEYS = 12;

    private MissingPathMessage() {}

    static String explain(Match match, AttributePath path) {
        if (!match.anyHolds(Feature.STATES)) {
            return "The logs hold no states to trace. "
                    + match.peers().getFirst().recording().format().adviceFor(Feature.STATES);
        }
        String missing = "No logged state has " + path + ".";
        for (Peer peer : match.peers()) {
            for (int pass = 0; pass < peer.passes().size(); pass++) {
                StateRef state = peer.state(pass);
                if (state != null && !state.isLost()) {
                    return missing + hint(match, state, peer.passes().frame(pass), path);
                }
            }
        }
        return missing;
    }

    private static String hint(Match match, StateRef logged, long frame, AttributePath path) {
        try {
            Value state = match.states().get(logged);
            AttributePath known = path;
            while (known.in(state) == null) {
                known = known.prefix(known.steps().size() - 1);
            }
            return " At frame " + frame + ", " + (known.steps().isEmpty() ? "the state" : known) + " "
                    + contents(Objects.requireNonNull(known.in(state))) + ".";
        } catch (UnreadableException e) {
            return " " + e.problem();
        }
    }

    private static String contents(Value value) {
        return switch (value) {
            case StructValue struct when struct.size() == 0 -> "is empty";
            case StructValue struct ->
                "has " + Wording.list(Wording.first(SHOWN_KEYS, struct.keys(), MissingPathMessage::spelled));
            case Value.Seq list -> "is a list of " + Wording.count(list.items().size(), "item");
            default -> "is a single value";
        };
    }

    private static String spelled(String key) {
        return AttributePath.ROOT.key(key).toString();
    }
}

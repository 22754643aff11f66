package dev.rollscope.app.check;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.model.Event;
import dev.rollscope.model.Problem;
import dev.rollscope.model.Recording;
import dev.rollscope.model.StateRef;
import dev.rollscope.model.UnreadableException;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One peer's log after decoding every state and pass in it, and the problems that this found. */
record ValidatedLog(Match match, Peer peer, int states, List<Problem> problems) {
    static ValidatedLog of(Match match, Peer peer) {
        Recording recording = peer.recording();
        Set<Problem> problems = new LinkedHashSet<>();
        List<StateRef> states = new ArrayList<>();
        for (int pass = 0; pass < peer.passes().size(); pass++) {
            Optional.ofNullable(peer.passes().state(pass)).ifPresent(states::add);
            try {
                peer.passes().details(pass);
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }
        recording
                .events()
                .ofType(Event.class)
                .flatMap(event -> Stream.ofNullable(stateOf(event)))
                .forEach(states::add);
        for (StateRef state : states) {
            try {
                // A patch only has to parse; it is not applied.
                state.read();
            } catch (UnreadableException e) {
                problems.add(e.problem());
            }
        }
        return new ValidatedLog(
                match,
                peer,
                states.size(),
                problems.stream().limit(Reading.LISTED_PROBLEMS_PER_FILE).toList());
    }

    private static @Nullable StateRef stateOf(Event event) {
        return switch (event) {
            case Event.Restore restore -> restore.state();
            case Event.Snapshot snapshot -> snapshot.state();
            case Event.Outcome outcome -> outcome.state();
            default -> null;
        };
    }

    List<String> holds() {
        return peer.recording().features().stream().map(MissingFeature::name).toList();
    }
}

package dev.rollscope.plugins.match.explain;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.InputLateness;
import dev.rollscope.analysis.text.Wording;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one rollback changed up to a frame, in words. */
final class RollbackExplainer {
    private static final int MOST_PLAYERS = 3;

    private final Peer viewer;
    private final EntityDisplayNames names;
    private final MatchTimeFormatter clock;
    private final Rollback rollback;
    private final List<CorrectedInput> correctedInputs;

    RollbackExplainer(
            Rollback rollback, EventOrCorrection incident, EntityDisplayNames names, MatchTimeFormatter clock) {
        this.rollback = rollback;
        this.names = names;
        this.clock = clock;
        viewer = names.world().viewer();
        Set<String> involved = incident.participants().stream()
                .flatMap(identity -> Stream.ofNullable(identity.player()))
                .collect(Collectors.toSet());
        correctedInputs = CorrectedInput.in(viewer, rollback, incident.frame()).stream()
                .sorted(Comparator.comparing(corrected -> !involved.contains(corrected.player())))
                .toList();
    }

    Rollback rollback() {
        return rollback;
    }

    /** The clause that says why. With several changed inputs it blames none, since the log cannot tell which counted. */
    String reason() {
        if (fromServer()) {
            return "the server then replaced the whole state";
        }
        if (correctedInputs.isEmpty()) {
            return viewer.recording().holds(Feature.INPUTS)
                    ? "the log shows no changed input behind it"
                    : "the log holds no inputs to say why";
        }
        if (correctedInputs.size() > 1) {
            List<String> players = correctedInputs.stream()
                    .map(corrected -> names.ofPlayer(corrected.player()))
                    .toList();
            return "the inputs of "
                    + (players.size() > MOST_PLAYERS ? players.size() + " players" : Wording.list(players))
                    + " turned out otherwise";
        }
        CorrectedInput only = correctedInputs.getFirst();
        String player = names.ofPlayer(only.player());
        if (isFilledIn(only)) {
            return player + "’s input reached the server too late to count";
        }
        return player
                + (only.wasPredicted() && only.confirmed()
                        ? " had already switched to “"
                        : "’s input was corrected to “")
                + only.newInput() + "”";
    }

    /** "ann's game had guessed, and rewound 5 frames (167 ms) when it learnt better." */
    String summary() {
        boolean guessed = correctedInputs.stream().anyMatch(CorrectedInput::wasPredicted);
        return names.viewer() + "’s game "
                + (guessed ? "had run ahead on a guess, and rewound " : "rewound ") + clock.span(rollback.depth())
                + (guessed ? " when it learnt better." : ".");
    }

    List<EventExplanation.Line> inputSteps() {
        return correctedInputs.stream()
                .limit(MOST_PLAYERS)
                .map(corrected -> new EventExplanation.Line(corrected.frame(), describe(corrected)))
                .toList();
    }

    private String describe(CorrectedInput corrected) {
        String player = names.ofPlayer(corrected.player());

        if (isFilledIn(corrected)) {
            return "The server did not have " + player + "’s input in time, and used “" + corrected.newInput() + "”. "
                    + names.viewer() + "’s game had used “" + corrected.oldInput() + "”.";
        }
        String correction = InputLateness.of(viewer, corrected.frame(), corrected.player())
                .filter(_ -> corrected.confirmed())
                .map(lateness -> "The real input came " + clock.of(lateness) + " late")
                .orElseGet(() -> clock.between(viewer, corrected.before(), corrected.after()) + " later it "
                        + (corrected.confirmed() ? "had the real input" : "guessed anew"));
        return names.viewer() + "’s game " + (corrected.wasPredicted() ? "guessed “" : "used “") + corrected.oldInput()
                + "” for " + player + ". " + correction + ": “" + corrected.newInput() + "”.";
    }

    EventExplanation.Line step(String result) {
        return new EventExplanation.Line(
                rollback.frames().last(),
                "The game went back " + Wording.count(rollback.depth(), "frame") + " and played "
                        + (rollback.depth() == 1 ? "it" : "them") + " again. " + result);
    }

    private boolean fromServer() {
        Event.Restore restore = viewer.restoreBefore(rollback.firstPass());
        return restore != null && restore.fromServer();
    }

    private boolean isFilledIn(CorrectedInput corrected) {
        return viewer.recording()
                .events()
                .marks("input-filled")
                .anyMatch(mark -> mark.frame().equals(OptionalLong.of(corrected.frame()))
                        && mark.data() instanceof StructValue data
                        && corrected.player().equals(PathStep.Entity.idOf(data, "player")));
    }
}

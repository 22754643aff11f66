package dev.rollscope.match.story;

import dev.rollscope.analysis.peer.InputLateness;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.value.Step;
import dev.rollscope.model.value.Struct;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one rollback changed up to a frame, in words. */
final class Rewind {
    private static final int MOST_PLAYERS = 3;

    private final Peer viewer;
    private final Names names;
    private final Clock clock;
    private final Rollback rollback;
    private final List<Surprise> surprises;

    Rewind(Rollback rollback, Incident incident, Names names, Clock clock) {
        this.rollback = rollback;
        this.names = names;
        this.clock = clock;
        viewer = names.world().viewer();
        Set<String> involved = incident.parties().stream()
                .flatMap(who -> Stream.ofNullable(who.player()))
                .collect(Collectors.toSet());
        surprises = Surprise.in(viewer, rollback, incident.frame()).stream()
                .sorted(Comparator.comparing(surprise -> !involved.contains(surprise.player())))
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
        if (surprises.isEmpty()) {
            return viewer.recording().holds(Feature.INPUTS)
                    ? "the log shows no changed input behind it"
                    : "the log holds no inputs to say why";
        }
        if (surprises.size() > 1) {
            List<String> players = surprises.stream()
                    .map(surprise -> names.ofPlayer(surprise.player()))
                    .toList();
            return "the inputs of "
                    + (players.size() > MOST_PLAYERS ? players.size() + " players" : Words.list(players))
                    + " turned out otherwise";
        }
        Surprise only = surprises.getFirst();
        String player = names.ofPlayer(only.player());
        if (isFilledIn(only)) {
            return player + "’s input reached the server too late to count";
        }
        return player
                + (only.guessed() && only.certain() ? " had already switched to “" : "’s input was corrected to “")
                + only.actual() + "”";
    }

    /** "ann's game had guessed, and rewound 5 frames (167 ms) when it learnt better." */
    String summary() {
        boolean guessed = surprises.stream().anyMatch(Surprise::guessed);
        return names.viewer() + "’s game "
                + (guessed ? "had run ahead on a guess, and rewound " : "rewound ") + clock.span(rollback.depth())
                + (guessed ? " when it learnt better." : ".");
    }

    List<Explanation.Line> inputSteps() {
        return surprises.stream()
                .limit(MOST_PLAYERS)
                .map(surprise -> new Explanation.Line(surprise.frame(), describe(surprise)))
                .toList();
    }

    private String describe(Surprise surprise) {
        String player = names.ofPlayer(surprise.player());

        if (isFilledIn(surprise)) {
            return "The server did not have " + player + "’s input in time, and used “" + surprise.actual() + "”. "
                    + names.viewer() + "’s game had used “" + surprise.assumed() + "”.";
        }
        String correction = InputLateness.of(viewer, surprise.frame(), surprise.player())
                .filter(_ -> surprise.certain())
                .map(lateness -> "The real input came " + clock.of(lateness) + " late")
                .orElseGet(() -> clock.between(viewer, surprise.before(), surprise.after()) + " later it "
                        + (surprise.certain() ? "had the real input" : "guessed anew"));
        return names.viewer() + "’s game " + (surprise.guessed() ? "guessed “" : "used “") + surprise.assumed()
                + "” for " + player + ". " + correction + ": “" + surprise.actual() + "”.";
    }

    Explanation.Line step(String result) {
        return new Explanation.Line(
                rollback.frames().last(),
                "The game went back " + Words.count(rollback.depth(), "frame") + " and played "
                        + (rollback.depth() == 1 ? "it" : "them") + " again. " + result);
    }

    private boolean fromServer() {
        Event.Restore restore = viewer.restoreBefore(rollback.firstPass());
        return restore != null && restore.fromServer();
    }

    private boolean isFilledIn(Surprise surprise) {
        return viewer.recording()
                .events()
                .marks("input-filled")
                .anyMatch(mark -> mark.frame().equals(OptionalLong.of(surprise.frame()))
                        && mark.data() instanceof Struct data
                        && surprise.player().equals(Step.Entity.idOf(data, "player")));
    }
}

package dev.rollscope.plugins.match.explain;

import dev.rollscope.analysis.diff.DiffSettings;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.prediction.InputLateness;
import dev.rollscope.analysis.text.InputFormatter;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.model.Event;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Inputs;
import dev.rollscope.model.RecordedPasses;
import dev.rollscope.model.value.AttributePath;
import dev.rollscope.model.value.PathStep;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.model.value.Value;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.explain.EventExplanation.Line;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which corrected inputs lie behind a rollback's effect on one frame. */
final class RollbackEffectExplainer {
    private static final int MAX_PLAYERS = 3;

    private final Peer viewer;
    private final EntityDisplayNames names;
    private final MatchTimeFormatter clock;
    private final Rollback rollback;
    private final List<CorrectedInput> correctedInputs;

    RollbackEffectExplainer(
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

    /** The cause, as a clause. If several inputs were corrected, the log cannot tell which mattered. */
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
                    + (players.size() > MAX_PLAYERS ? players.size() + " players" : MessagePhrases.list(players))
                    + " were corrected";
        }
        CorrectedInput only = correctedInputs.getFirst();
        String player = names.ofPlayer(only.player());
        if (isFilledIn(only)) {
            return player + "’s input reached the server too late to count";
        }
        String changed =
                only.wasPredicted() && only.confirmed() ? " had already switched to “" : "’s input was corrected to “";
        return player + changed + only.newInput() + "”";
    }

    /** "ann's game had mispredicted an input, and rolled back 167 ms." */
    String summary() {
        boolean predicted = correctedInputs.stream().anyMatch(CorrectedInput::wasPredicted);
        return names.viewer() + "’s game " + (predicted ? "had mispredicted an input, and " : "") + "rolled back "
                + clock.span(rollback.depth()) + ".";
    }

    List<Line> inputSteps() {
        return correctedInputs.stream()
                .limit(MAX_PLAYERS)
                .map(corrected -> new Line(corrected.frame(), describe(corrected)))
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
                        + (corrected.confirmed() ? "had the real input" : "made a new prediction"));
        return names.viewer() + "’s game " + (corrected.wasPredicted() ? "predicted “" : "used “")
                + corrected.oldInput() + "” for " + player + ". " + correction + ": “" + corrected.newInput() + "”.";
    }

    Line step(String result) {
        String depth = MessagePhrases.count(rollback.depth(), "frame");
        return new Line(rollback.frames().last(), "The game rolled back and resimulated " + depth + ". " + result);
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

    /**
     * The first input of one player that a rollback changed.
     * @param before the first pass that used the old input
     * @param after the pass that used the new one
     * @param confirmed whether the new one is real, rather than another prediction
     */
    private record CorrectedInput(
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
                    || peer.diffSettings().sameInput(now.player(), assumed, actual)) {
                return Optional.empty();
            }
            List<AttributePath> wrong = peer.diffSettings().inputMismatches(now.player(), assumed, actual).stream()
                    .map(mismatch -> DiffSettings.withinInput(mismatch.path()))
                    .toList();
            long frame = peer.passes().frame(after);
            var first = firstOn(peer, before, now.player(), assumed);
            var oldInput = words(assumed, actual, wrong);
            var newInput = words(actual, assumed, wrong);
            return Optional.of(new CorrectedInput(
                    now.player(), frame, first, after, oldInput, newInput, then.guessed(), !now.guessed()));
        }

        /** The first pass with this input: other rollbacks may have resimulated the frame with the same prediction. */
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
            return value != null && peer.diffSettings().sameInput(player, value, input);
        }

        private static String words(Value input, Value other, List<AttributePath> wrong) {
            String words = InputFormatter.beside(input, other, wrong);
            int cut = words.length() > LONGEST ? words.lastIndexOf(", ", LONGEST) : -1;
            return cut < 0 ? words : words.substring(0, cut) + ", …";
        }
    }
}

package dev.rollscope.plugins.match.explain;

import static dev.rollscope.plugins.match.events.EventRollbackOutcome.LATE;
import static dev.rollscope.plugins.match.events.EventRollbackOutcome.UNCONFIRMED;
import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.value.StructValue;
import dev.rollscope.plugins.match.entities.EntityIdentity;
import dev.rollscope.plugins.match.entities.FrameEntities;
import dev.rollscope.plugins.match.entities.GameEntity;
import dev.rollscope.plugins.match.entities.WorldPoint;
import dev.rollscope.plugins.match.events.EventOrCorrection;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
import dev.rollscope.plugins.match.explain.EventExplanation.Line;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains an event or a correction in words. It reads states, so it is not for the JavaFX thread. */
public record EventExplainer(EventScanResult scan, EntityDisplayNames names, MatchTimeFormatter clock) {
    private static final int MAX_OTHER_EVENTS = 2;
    /** English has "the spawn of bob", but "the hit on bob". */
    private static final Set<String> TAKES_OF = Set.of("spawn", "respawn", "despawn", "death", "kill", "removal");
    /** A similar event within this time after a cancelled one is mentioned. */
    private static final double SIMILAR_EVENT_SECONDS = 0.2;

    private static final double USUAL_TICK_RATE = 30;

    /** To three digits, or whole where it has more. */
    public static String distance(double distance) {
        return NumberFormatter.grouped(distance, 3);
    }

    public EventExplanation explain(EventOrCorrection incident) {
        return switch (incident) {
            case PositionCorrection correction -> jump(correction);
            case TrackedGameEvent tracked ->
                viewer().rollbacks()
                        .during(tracked.undonePass())
                        .filter(_ -> tracked.outcome().isUndone() || tracked.outcome() == LATE)
                        .map(rollback -> new RollbackEffectExplainer(rollback, tracked, names, clock))
                        .map(cause -> tracked.outcome() == LATE ? late(tracked, cause) : undone(tracked, cause))
                        .orElseGet(() -> plain(tracked));
        };
    }

    private Peer viewer() {
        return scan.world().viewer();
    }

    private EventExplanation jump(PositionCorrection correction) {
        RollbackEffectExplainer cause = new RollbackEffectExplainer(correction.rollback(), correction, names, clock);
        String jumped = names.of(correction.identity()) + " jumped " + distance(correction.distance()) + " units";
        List<Line> steps = new ArrayList<>(cause.inputSteps());
        steps.add(cause.step(jumped + "."));
        return explanation(
                correction, jumped + " on " + names.viewer() + "’s screen; " + cause.reason(), cause.summary(), steps);
    }

    private EventExplanation undone(TrackedGameEvent tracked, RollbackEffectExplainer cause) {
        String saw = names.viewer() + " saw " + seenPhrase(tracked.event());
        String outcome = outcome(tracked);
        Optional<String> misplaced = misplaced(tracked);
        List<Line> steps = new ArrayList<>(cause.inputSteps());
        steps.addAll(otherEvents(tracked, cause.rollback()));
        steps.add(new Line(
                tracked.frame(), saw + "." + misplaced.map(text -> " " + text).orElse("")));
        steps.add(cause.step(outcome));
        Optional<Line> similar = similarEventAfter(tracked);
        similar.ifPresent(steps::add);
        String conclusion = tracked.isCancelled()
                ? similar.map(Line::text).or(() -> misplaced).orElse(outcome)
                : outcome;
        String lasted = clock.between(viewer(), tracked.seenPass(), tracked.undonePass());
        String headline = saw + " for " + lasted + "; " + cause.reason();
        return explanation(tracked, headline, cause.summary() + " " + conclusion, steps);
    }

    private String outcome(TrackedGameEvent tracked) {
        TrackedGameEvent replacement = tracked.replacement();
        if (replacement == null) {
            return viewer().settledPass(tracked.frame()).isPresent()
                    ? "This time it did not happen."
                    : "This time it did not happen, but the log never confirms the frame.";
        }
        long shift = replacement.frame() - tracked.frame();
        if (shift != 0) {
            return "This time it came " + clock.span(Math.abs(shift)) + (shift < 0 ? " earlier." : " later.");
        }
        StructValue was = tracked.event().details();
        StructValue now = replacement.event().details();
        return Stream.concat(was.keys().stream(), now.keys().stream())
                .distinct()
                .filter(key -> !Objects.equals(was.get(key), now.get(key)))
                .limit(3)
                .map(key -> key + " " + GameEvent.pair(now.get(key), " instead of ", was.get(key)))
                .collect(Collectors.joining(", ", "It still happened, with other values: ", "."));
    }

    private EventExplanation late(TrackedGameEvent tracked, RollbackEffectExplainer cause) {
        int first = viewer().index().rowsOf(tracked.frame())[0];
        List<Line> steps = new ArrayList<>(cause.inputSteps());
        steps.add(new Line(tracked.frame(), fact(tracked.event()) + ", unseen by " + names.viewer() + "."));
        steps.add(cause.step("Only then did it show."));
        String lateBy = clock.between(viewer(), first, tracked.seenPass());
        String saw = names.viewer() + " saw " + seenPhrase(tracked.event());
        return explanation(tracked, saw + " " + lateBy + " late; " + cause.reason(), cause.summary(), steps);
    }

    private EventExplanation plain(TrackedGameEvent tracked) {
        boolean firstTime = viewer().ordinal(tracked.seenPass()) == 1;
        OptionalLong before = tracked.event().source() == GameEvent.Source.LOGGED
                ? OptionalLong.empty()
                : scan.world().previousPassWithState(tracked.seenPass()).stream()
                        .mapToLong(viewer().passes()::frame)
                        .findFirst();
        boolean dated = before.orElse(tracked.frame()) >= tracked.frame() - 1;
        String detail;
        if (tracked.outcome().isUndone()) {
            detail = "The frame was resimulated. " + outcome(tracked);
        } else if (tracked.outcome() == UNCONFIRMED) {
            detail = "The log never confirms this frame, so it may have been a misprediction.";
        } else if (!dated) {
            detail = "It came at some time after frame " + before.getAsLong() + ": the frames between have no state.";
        } else if (firstTime) {
            detail = names.viewer() + " saw it at once, and no rollback changed it.";
        } else {
            detail = "This frame was resimulated, and the log does not hold what " + names.viewer() + " saw at first.";
        }
        List<Line> steps = new ArrayList<>();
        if (tracked.event().source() == GameEvent.Source.LOGGED) {
            StructValue details = tracked.event().details();
            String logged = details.keys().stream()
                    .map(key -> key + " " + GameEvent.brief(details.get(key)))
                    .collect(Collectors.joining(", ", "Logged: ", "."));
            steps.add(new Line(tracked.frame(), logged));
        } else {
            before.ifPresent(frame -> steps.add(new Line(frame, "The last logged state before the change.")));
            steps.add(new Line(tracked.frame(), fact(tracked.event()) + "."));
        }
        String headline = tracked.outcome().happened()
                ? fact(tracked.event())
                : names.viewer() + " saw " + seenPhrase(tracked.event());
        return explanation(tracked, headline + (dated ? " at " : " by ") + clock.at(tracked.frame()), detail, steps);
    }

    /** How far a participant really was from where the viewer saw it, if that differs. */
    private Optional<String> misplaced(TrackedGameEvent tracked) {
        FrameEntities seen = scan.world().entitiesAfter(tracked.seenPass());
        FrameEntities real = scan.world()
                .entitiesAfter(viewer().standingPass(tracked.frame()).orElseThrow());
        if (seen == null
                || real == null
                || viewer().settledPass(tracked.frame()).isEmpty()) {
            return Optional.empty();
        }
        for (EntityIdentity identity : tracked.participants().reversed()) {
            Optional<WorldPoint> from = seen.find(identity).map(GameEntity::position);
            Optional<WorldPoint> to = real.find(identity).map(GameEntity::position);
            if (from.isPresent() && to.isPresent() && from.get().distanceTo(to.get()) > 0) {
                return Optional.of(names.of(identity) + " was really "
                        + distance(from.get().distanceTo(to.get())) + " units from where " + names.viewer()
                        + " saw them.");
            }
        }
        return Optional.empty();
    }

    /** Events that the same rollback revealed, whose target (or only participant) takes part in this event too. */
    private List<Line> otherEvents(TrackedGameEvent tracked, Rollback rollback) {
        List<String> participants =
                tracked.participants().stream().map(EntityDisplayNames::keyOf).toList();
        return TrackedGameEvent.between(scan.events(), rollback.frames().first(), tracked.frame()).stream()
                .filter(other -> other.outcome() == LATE && rollback.includes(other.seenPass()))
                .filter(other -> !other.event().isVersionOf(tracked.event()))
                .filter(other -> !other.participants().isEmpty()
                        && participants.contains(
                                EntityDisplayNames.keyOf(other.participants().getLast())))
                .limit(MAX_OTHER_EVENTS)
                .map(other -> new Line(
                        other.frame(), fact(other.event()) + ", which " + names.viewer() + " did not see yet."))
                .toList();
    }

    private Optional<Line> similarEventAfter(TrackedGameEvent tracked) {
        long frames = Math.round(SIMILAR_EVENT_SECONDS * clock.tickRate().orElse(USUAL_TICK_RATE));
        return TrackedGameEvent.between(scan.events(), tracked.frame() + 1, tracked.frame() + frames).stream()
                .filter(other -> tracked.isCancelled()
                        && other.outcome().happened()
                        && other.event().isVersionOf(tracked.event()))
                .findFirst()
                .map(other -> new Line(
                        other.frame(),
                        "A similar one did happen, " + clock.span(other.frame() - tracked.frame()) + " later."));
    }

    /** What follows "saw": "this hit on bob", "bob's hp go from 100 to 90". */
    private String seenPhrase(GameEvent event) {
        EntityIdentity actor = event.actor();
        boolean own = actor == null || names.of(actor).equals(names.viewer());
        return switch (event.source()) {
            case LOGGED -> (own ? "this " : actorOf(event) + "’s ") + event.name() + onTarget(event);
            case APPEARED -> actorOf(event) + " appear";
            case REMOVED -> actorOf(event) + " disappear";
            case CHANGED -> change(event, " go");
        };
    }

    /** A sentence without its full stop. */
    private String fact(GameEvent event) {
        return switch (event.source()) {
            case LOGGED ->
                (event.actor() == null ? "This " : actorOf(event) + "’s ") + event.name() + onTarget(event)
                        + " happened";
            case APPEARED -> actorOf(event) + " appeared";
            case REMOVED -> actorOf(event) + " disappeared";
            case CHANGED -> change(event, " went");
        };
    }

    private String change(GameEvent event, String verb) {
        return actorOf(event) + "’s " + event.attribute() + verb + " from " + event.fromTo(" to ");
    }

    private String actorOf(GameEvent event) {
        return names.of(requireNonNull(event.actor()));
    }

    private String onTarget(GameEvent event) {
        EntityIdentity target = event.target();
        return target == null ? "" : (TAKES_OF.contains(event.name()) ? " of " : " on ") + names.of(target);
    }

    private static EventExplanation explanation(
            EventOrCorrection incident, String headline, String detail, List<Line> steps) {
        steps.sort(Comparator.comparingLong(Line::frame));
        return new EventExplanation(incident, headline, detail, List.copyOf(steps));
    }
}

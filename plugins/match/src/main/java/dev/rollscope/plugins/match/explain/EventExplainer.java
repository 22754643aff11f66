package dev.rollscope.plugins.match.explain;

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
import dev.rollscope.plugins.match.events.EventOutcome;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.events.PositionCorrection;
import dev.rollscope.plugins.match.events.TrackedGameEvent;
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

/** Puts an incident into words. It reads states, so it is not for the JavaFX thread. */
public record EventExplainer(EventScanResult scan, EntityDisplayNames names, MatchTimeFormatter clock) {
    private static final int MOST_OTHER_EVENTS = 2;
    /** One says "the spawn of", but "the hit on". */
    private static final Set<String> TAKES_OF = Set.of("spawn", "respawn", "despawn", "death", "kill", "removal");
    /** How long after a cancelled event one like it is still worth a mention. */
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
                        .filter(_ -> tracked.outcome().isUndone() || tracked.outcome() == EventOutcome.LATE)
                        .map(rollback -> new RollbackExplainer(rollback, tracked, names, clock))
                        .map(cause ->
                                tracked.outcome() == EventOutcome.LATE ? late(tracked, cause) : undone(tracked, cause))
                        .orElseGet(() -> plain(tracked));
        };
    }

    private Peer viewer() {
        return scan.world().viewer();
    }

    private EventExplanation jump(PositionCorrection correction) {
        RollbackExplainer cause = new RollbackExplainer(correction.rollback(), correction, names, clock);
        String jumped = names.of(correction.identity()) + " jumped " + distance(correction.distance()) + " units";
        List<EventExplanation.Line> steps = new ArrayList<>(cause.inputSteps());
        steps.add(cause.step(jumped + "."));
        return explanation(
                correction, jumped + " on " + names.viewer() + "’s screen; " + cause.reason(), cause.summary(), steps);
    }

    private EventExplanation undone(TrackedGameEvent tracked, RollbackExplainer cause) {
        String saw = names.viewer() + " saw " + seenPhrase(tracked.event());
        String outcome = outcome(tracked);
        Optional<String> misplaced = misplaced(tracked);
        List<EventExplanation.Line> steps = new ArrayList<>(cause.inputSteps());
        steps.addAll(otherEvents(tracked, cause.rollback()));
        steps.add(new EventExplanation.Line(
                tracked.frame(), saw + "." + misplaced.map(text -> " " + text).orElse("")));
        steps.add(cause.step(outcome));
        Optional<EventExplanation.Line> sequel = similarEventAfter(tracked);
        sequel.ifPresent(steps::add);
        String upshot = tracked.outcome() == EventOutcome.CANCELLED
                ? sequel.map(EventExplanation.Line::text).or(() -> misplaced).orElse(outcome)
                : outcome;
        return explanation(
                tracked,
                saw + " for " + clock.between(viewer(), tracked.seenPass(), tracked.undonePass()) + "; "
                        + cause.reason(),
                cause.summary() + " " + upshot,
                steps);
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
        GameEvent was = tracked.event();
        GameEvent now = replacement.event();
        return Stream.concat(was.details().keys().stream(), now.details().keys().stream())
                .distinct()
                .filter(key ->
                        !Objects.equals(was.details().get(key), now.details().get(key)))
                .limit(3)
                .map(key -> key + " "
                        + GameEvent.pair(
                                now.details().get(key),
                                " instead of ",
                                was.details().get(key)))
                .collect(Collectors.joining(", ", "It still happened, with other values: ", "."));
    }

    private EventExplanation late(TrackedGameEvent tracked, RollbackExplainer cause) {
        int first = viewer().index().rowsOf(tracked.frame())[0];
        List<EventExplanation.Line> steps = new ArrayList<>(cause.inputSteps());
        steps.add(new EventExplanation.Line(
                tracked.frame(), fact(tracked.event()) + ", unseen by " + names.viewer() + "."));
        steps.add(cause.step("Only then did it show."));
        return explanation(
                tracked,
                names.viewer() + " saw " + seenPhrase(tracked.event()) + " "
                        + clock.between(viewer(), first, tracked.seenPass()) + " late; " + cause.reason(),
                cause.summary(),
                steps);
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
            detail = "The frame was played again. " + outcome(tracked);
        } else if (tracked.outcome() == EventOutcome.UNCONFIRMED) {
            detail = "The log never confirms this frame, so it may have been a guess.";
        } else if (!dated) {
            detail = "It came at some time after frame " + before.getAsLong() + ": the frames between have no state.";
        } else if (firstTime) {
            detail = names.viewer() + " saw it at once, and it stood.";
        } else {
            detail = "This frame was played again, and the log does not hold what " + names.viewer() + " saw at first.";
        }
        List<EventExplanation.Line> steps = new ArrayList<>();
        if (tracked.event().source() == GameEvent.Source.LOGGED) {
            StructValue details = tracked.event().details();
            steps.add(new EventExplanation.Line(
                    tracked.frame(),
                    details.keys().stream()
                            .map(key -> key + " " + tracked.event().detail(key))
                            .collect(Collectors.joining(", ", "Logged: ", "."))));
        } else {
            before.ifPresent(
                    frame -> steps.add(new EventExplanation.Line(frame, "The last logged state before the change.")));
            steps.add(new EventExplanation.Line(tracked.frame(), fact(tracked.event()) + "."));
        }
        boolean stood = tracked.outcome() == EventOutcome.HAPPENED || tracked.outcome() == EventOutcome.LATE;
        String headline = stood ? fact(tracked.event()) : names.viewer() + " saw " + seenPhrase(tracked.event());
        return explanation(tracked, headline + (dated ? " at " : " by ") + clock.at(tracked.frame()), detail, steps);
    }

    /** Where one of the parties really was, if that is not where the viewer saw it. */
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

    /** What the same rollback revealed that befell one of the same parties, or that one of them did alone. */
    private List<EventExplanation.Line> otherEvents(TrackedGameEvent tracked, Rollback rollback) {
        List<String> parties =
                tracked.participants().stream().map(EntityDisplayNames::keyOf).toList();
        return EventScanResult.between(scan.events(), rollback.frames().first(), tracked.frame()).stream()
                .filter(other -> other.outcome() == EventOutcome.LATE && rollback.includes(other.seenPass()))
                .filter(other -> !other.event().isVersionOf(tracked.event()))
                .filter(other -> !other.participants().isEmpty()
                        && parties.contains(
                                EntityDisplayNames.keyOf(other.participants().getLast())))
                .limit(MOST_OTHER_EVENTS)
                .map(other -> new EventExplanation.Line(
                        other.frame(), fact(other.event()) + ", which " + names.viewer() + " did not see yet."))
                .toList();
    }

    private Optional<EventExplanation.Line> similarEventAfter(TrackedGameEvent tracked) {
        long frames = Math.round(SIMILAR_EVENT_SECONDS * clock.tickRate().orElse(USUAL_TICK_RATE));
        return EventScanResult.between(scan.events(), tracked.frame() + 1, tracked.frame() + frames).stream()
                .filter(other -> tracked.outcome() == EventOutcome.CANCELLED
                        && (other.outcome() == EventOutcome.HAPPENED || other.outcome() == EventOutcome.LATE)
                        && other.event().isVersionOf(tracked.event()))
                .findFirst()
                .map(other -> new EventExplanation.Line(
                        other.frame(),
                        "One like it did happen, " + clock.span(other.frame() - tracked.frame()) + " after."));
    }

    /** What follows "saw": "this hit on bob", "bob's hp go from 100 to 90". */
    private String seenPhrase(GameEvent what) {
        EntityIdentity actor = what.actor();
        boolean own = actor == null || names.of(actor).equals(names.viewer());
        return switch (what.source()) {
            case LOGGED -> (own ? "this " : actorOf(what) + "’s ") + what.name() + onTarget(what);
            case APPEARED -> actorOf(what) + " appear";
            case REMOVED -> actorOf(what) + " disappear";
            case CHANGED -> change(what, " go");
        };
    }

    /** A sentence without its full stop. */
    private String fact(GameEvent what) {
        return switch (what.source()) {
            case LOGGED ->
                (what.actor() == null ? "This " : actorOf(what) + "’s ") + what.name() + onTarget(what) + " happened";
            case APPEARED -> actorOf(what) + " appeared";
            case REMOVED -> actorOf(what) + " disappeared";
            case CHANGED -> change(what, " went");
        };
    }

    private String change(GameEvent what, String verb) {
        return actorOf(what) + "’s " + what.attribute() + verb + " from " + what.fromTo(" to ");
    }

    private String actorOf(GameEvent what) {
        return names.of(requireNonNull(what.actor()));
    }

    private String onTarget(GameEvent what) {
        EntityIdentity target = what.target();
        return target == null ? "" : (TAKES_OF.contains(what.name()) ? " of " : " on ") + names.of(target);
    }

    private static EventExplanation explanation(
            EventOrCorrection incident, String headline, String detail, List<EventExplanation.Line> steps) {
        return new EventExplanation(
                incident,
                headline,
                detail,
                steps.stream()
                        .sorted(Comparator.comparingLong(EventExplanation.Line::frame))
                        .toList());
    }
}

package dev.rollscope.match.story;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.peer.Rollback;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.match.world.Point;
import dev.rollscope.match.world.Snapshot;
import dev.rollscope.match.world.Thing;
import dev.rollscope.match.world.Who;
import dev.rollscope.model.value.Struct;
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
public record Explainer(Story story, Names names, Clock clock) {
    private static final int MOST_OTHER_EVENTS = 2;
    /** One says "the spawn of", but "the hit on". */
    private static final Set<String> BEFALLING = Set.of("spawn", "respawn", "despawn", "death", "kill", "removal");
    /** How long after a cancelled event one like it is still worth a mention. */
    private static final double SEQUEL_SECONDS = 0.2;

    private static final double USUAL_TICK_RATE = 30;

    /** To three digits, or whole where it has more. */
    public static String distance(double distance) {
        return Words.amount(distance, 3);
    }

    public Explanation explain(Incident incident) {
        return switch (incident) {
            case Correction correction -> jump(correction);
            case Moment moment ->
                viewer().rollbacks()
                        .during(moment.undonePass())
                        .filter(_ -> moment.fate().isUndone() || moment.fate() == Fate.LATE)
                        .map(rollback -> new Rewind(rollback, moment, names, clock))
                        .map(rewind -> moment.fate() == Fate.LATE ? late(moment, rewind) : undone(moment, rewind))
                        .orElseGet(() -> plain(moment));
        };
    }

    private Peer viewer() {
        return story.world().viewer();
    }

    private Explanation jump(Correction correction) {
        Rewind rewind = new Rewind(correction.rollback(), correction, names, clock);
        String jumped = names.of(correction.who()) + " jumped " + distance(correction.distance()) + " units";
        List<Explanation.Line> steps = new ArrayList<>(rewind.inputSteps());
        steps.add(rewind.step(jumped + "."));
        return told(
                correction,
                jumped + " on " + names.viewer() + "’s screen; " + rewind.reason(),
                rewind.summary(),
                steps);
    }

    private Explanation undone(Moment moment, Rewind rewind) {
        String saw = names.viewer() + " saw " + sight(moment.what());
        String outcome = outcome(moment);
        Optional<String> misplaced = misplaced(moment);
        List<Explanation.Line> steps = new ArrayList<>(rewind.inputSteps());
        steps.addAll(otherEvents(moment, rewind.rollback()));
        steps.add(new Explanation.Line(
                moment.frame(), saw + "." + misplaced.map(text -> " " + text).orElse("")));
        steps.add(rewind.step(outcome));
        Optional<Explanation.Line> sequel = sequel(moment);
        sequel.ifPresent(steps::add);
        String upshot = moment.fate() == Fate.CANCELLED
                ? sequel.map(Explanation.Line::text).or(() -> misplaced).orElse(outcome)
                : outcome;
        return told(
                moment,
                saw + " for " + clock.between(viewer(), moment.seenPass(), moment.undonePass()) + "; "
                        + rewind.reason(),
                rewind.summary() + " " + upshot,
                steps);
    }

    private String outcome(Moment moment) {
        Moment replacement = moment.replacement();
        if (replacement == null) {
            return viewer().settledPass(moment.frame()).isPresent()
                    ? "This time it did not happen."
                    : "This time it did not happen, but the log never confirms the frame.";
        }
        long shift = replacement.frame() - moment.frame();
        if (shift != 0) {
            return "This time it came " + clock.span(Math.abs(shift)) + (shift < 0 ? " earlier." : " later.");
        }
        Happening was = moment.what();
        Happening now = replacement.what();
        return Stream.concat(was.details().keys().stream(), now.details().keys().stream())
                .distinct()
                .filter(key ->
                        !Objects.equals(was.details().get(key), now.details().get(key)))
                .limit(3)
                .map(key -> key + " "
                        + Happening.pair(
                                now.details().get(key),
                                " instead of ",
                                was.details().get(key)))
                .collect(Collectors.joining(", ", "It still happened, with other values: ", "."));
    }

    private Explanation late(Moment moment, Rewind rewind) {
        int first = viewer().index().rowsOf(moment.frame())[0];
        List<Explanation.Line> steps = new ArrayList<>(rewind.inputSteps());
        steps.add(new Explanation.Line(moment.frame(), fact(moment.what()) + ", unseen by " + names.viewer() + "."));
        steps.add(rewind.step("Only then did it show."));
        return told(
                moment,
                names.viewer() + " saw " + sight(moment.what()) + " "
                        + clock.between(viewer(), first, moment.seenPass()) + " late; " + rewind.reason(),
                rewind.summary(),
                steps);
    }

    private Explanation plain(Moment moment) {
        boolean firstTime = viewer().ordinal(moment.seenPass()) == 1;
        OptionalLong before = moment.what().sort() == Happening.Sort.LOGGED
                ? OptionalLong.empty()
                : story.world().baseOf(moment.seenPass()).stream()
                        .mapToLong(viewer().passes()::frame)
                        .findFirst();
        boolean dated = before.orElse(moment.frame()) >= moment.frame() - 1;
        String detail;
        if (moment.fate().isUndone()) {
            detail = "The frame was played again. " + outcome(moment);
        } else if (moment.fate() == Fate.UNCONFIRMED) {
            detail = "The log never confirms this frame, so it may have been a guess.";
        } else if (!dated) {
            detail = "It came at some time after frame " + before.getAsLong() + ": the frames between have no state.";
        } else if (firstTime) {
            detail = names.viewer() + " saw it at once, and it stood.";
        } else {
            detail = "This frame was played again, and the log does not hold what " + names.viewer() + " saw at first.";
        }
        List<Explanation.Line> steps = new ArrayList<>();
        if (moment.what().sort() == Happening.Sort.LOGGED) {
            Struct details = moment.what().details();
            steps.add(new Explanation.Line(
                    moment.frame(),
                    details.keys().stream()
                            .map(key -> key + " " + moment.what().detail(key))
                            .collect(Collectors.joining(", ", "Logged: ", "."))));
        } else {
            before.ifPresent(
                    frame -> steps.add(new Explanation.Line(frame, "The last logged state before the change.")));
            steps.add(new Explanation.Line(moment.frame(), fact(moment.what()) + "."));
        }
        boolean stood = moment.fate() == Fate.HAPPENED || moment.fate() == Fate.LATE;
        String headline = stood ? fact(moment.what()) : names.viewer() + " saw " + sight(moment.what());
        return told(moment, headline + (dated ? " at " : " by ") + clock.at(moment.frame()), detail, steps);
    }

    /** Where one of the parties really was, if that is not where the viewer saw it. */
    private Optional<String> misplaced(Moment moment) {
        Snapshot seen = story.world().after(moment.seenPass());
        Snapshot real =
                story.world().after(viewer().standingPass(moment.frame()).orElseThrow());
        if (seen == null || real == null || viewer().settledPass(moment.frame()).isEmpty()) {
            return Optional.empty();
        }
        for (Who who : moment.parties().reversed()) {
            Optional<Point> from = seen.find(who).map(Thing::at);
            Optional<Point> to = real.find(who).map(Thing::at);
            if (from.isPresent() && to.isPresent() && from.get().distanceTo(to.get()) > 0) {
                return Optional.of(
                        names.of(who) + " was really " + distance(from.get().distanceTo(to.get()))
                                + " units from where " + names.viewer() + " saw them.");
            }
        }
        return Optional.empty();
    }

    /** What the same rollback revealed that befell one of the same parties, or that one of them did alone. */
    private List<Explanation.Line> otherEvents(Moment moment, Rollback rollback) {
        List<String> parties = moment.parties().stream().map(Names::keyOf).toList();
        return Story.between(story.moments(), rollback.frames().first(), moment.frame()).stream()
                .filter(other -> other.fate() == Fate.LATE && rollback.includes(other.seenPass()))
                .filter(other -> !other.what().isVersionOf(moment.what()))
                .filter(other -> !other.parties().isEmpty()
                        && parties.contains(Names.keyOf(other.parties().getLast())))
                .limit(MOST_OTHER_EVENTS)
                .map(other -> new Explanation.Line(
                        other.frame(), fact(other.what()) + ", which " + names.viewer() + " did not see yet."))
                .toList();
    }

    private Optional<Explanation.Line> sequel(Moment moment) {
        long frames = Math.round(SEQUEL_SECONDS * clock.tickRate().orElse(USUAL_TICK_RATE));
        return Story.between(story.moments(), moment.frame() + 1, moment.frame() + frames).stream()
                .filter(other -> moment.fate() == Fate.CANCELLED
                        && (other.fate() == Fate.HAPPENED || other.fate() == Fate.LATE)
                        && other.what().isVersionOf(moment.what()))
                .findFirst()
                .map(other -> new Explanation.Line(
                        other.frame(),
                        "One like it did happen, " + clock.span(other.frame() - moment.frame()) + " after."));
    }

    /** What follows "saw": "this hit on bob", "bob's hp go from 100 to 90". */
    private String sight(Happening what) {
        Who actor = what.actor();
        boolean own = actor == null || names.of(actor).equals(names.viewer());
        return switch (what.sort()) {
            case LOGGED -> (own ? "this " : actorOf(what) + "’s ") + what.name() + onTarget(what);
            case APPEARED -> actorOf(what) + " appear";
            case REMOVED -> actorOf(what) + " disappear";
            case CHANGED -> change(what, " go");
        };
    }

    /** A sentence without its full stop. */
    private String fact(Happening what) {
        return switch (what.sort()) {
            case LOGGED ->
                (what.actor() == null ? "This " : actorOf(what) + "’s ") + what.name() + onTarget(what) + " happened";
            case APPEARED -> actorOf(what) + " appeared";
            case REMOVED -> actorOf(what) + " disappeared";
            case CHANGED -> change(what, " went");
        };
    }

    private String change(Happening what, String verb) {
        return actorOf(what) + "’s " + what.attribute() + verb + " from " + what.fromTo(" to ");
    }

    private String actorOf(Happening what) {
        return names.of(requireNonNull(what.actor()));
    }

    private String onTarget(Happening what) {
        Who target = what.target();
        return target == null ? "" : (BEFALLING.contains(what.name()) ? " of " : " on ") + names.of(target);
    }

    private static Explanation told(Incident incident, String headline, String detail, List<Explanation.Line> steps) {
        return new Explanation(
                incident,
                headline,
                detail,
                steps.stream()
                        .sorted(Comparator.comparingLong(Explanation.Line::frame))
                        .toList());
    }
}

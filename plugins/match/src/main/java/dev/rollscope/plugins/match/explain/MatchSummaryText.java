package dev.rollscope.plugins.match.explain;

import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.text.MessagePhrases;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.plugins.match.events.EventRollbackOutcome;
import dev.rollscope.plugins.match.events.GameEvent;
import dev.rollscope.plugins.match.scan.EventScanResult;
import dev.rollscope.plugins.match.scan.FilteredEventList;
import dev.rollscope.plugins.match.scan.FilteredEventList.Counts;
import dev.rollscope.plugins.match.scene.EntityDisplayNames;
import java.util.ArrayList;
import java.util.List;

/** The headline and detail line that sum up the viewer's match. */
public record MatchSummaryText(FilteredEventList events, EntityDisplayNames names, MatchAnalysis analysis) {
    public String headline() {
        EventScanResult scan = events.scan();
        if (!scan.isComplete()) {
            return "Reading the match: " + (int) (100 * scan.progress()) + "%, nearest the cursor first";
        }
        int rollbacks = scan.world().rollbacks().size();
        int cancelled = events.cancelled().size();
        if (cancelled > 0) {
            return names.viewer() + " saw " + MessagePhrases.count(cancelled, noun()) + " that "
                    + (cancelled == 1 ? "was" : "were") + " then cancelled";
        }
        return rollbacks == 0
                ? names.viewer() + "’s log shows no rollback"
                : names.viewer() + "’s game rolled back " + MessagePhrases.count(rollbacks, "time");
    }

    public String detail() {
        EventScanResult scan = events.scan();
        List<String> sentences = new ArrayList<>();
        analysis.divergence()
                .ifPresent(divergence -> sentences.add("The peers desync at frame " + divergence.frame()
                        + " (see Debug); this is " + names.viewer() + "’s version."));
        if (scan.unread() > 0) {
            sentences.add("The events of " + MessagePhrases.count(scan.unread(), "damaged frame") + " are not known.");
        }
        if (scan.stateless() > 0 && scan.world().viewer().recording().holds(Feature.STATES)) {
            sentences.add("Changes may be missed on the " + MessagePhrases.count(scan.stateless(), "frame")
                    + " without a state.");
        }
        if (scan.omitted() > 0) {
            sentences.add("There are too many events to list, so " + NumberFormatter.whole(scan.omitted())
                    + " are left out.");
        }
        if (!events.all().isEmpty()) {
            sentences.add(counts());
        } else if (scan.isComplete()) {
            sentences.add("No events were found. " + events.advice());
        }
        return sentences.isEmpty() ? "The map and the events near the cursor are ready." : String.join(" ", sentences);
    }

    private String counts() {
        Counts counts = events.counts();
        long late = counts.count(EventRollbackOutcome.LATE);
        long altered = counts.count(EventRollbackOutcome.MOVED) + counts.count(EventRollbackOutcome.CHANGED);
        long unconfirmed = counts.count(EventRollbackOutcome.UNCONFIRMED);
        String happened = MessagePhrases.count(counts.happened(), noun()) + " happened";
        String open = unconfirmed == 0 ? "" : "; " + NumberFormatter.whole(unconfirmed) + " unconfirmed";
        boolean undoneKnown = events.scan().world().hasPredictedStates()
                || events.scan().world().rollbacks().isEmpty()
                || events.all().stream().anyMatch(tracked -> tracked.event().source() == GameEvent.Source.LOGGED);
        if (!undoneKnown) {
            return happened + open + ". The log does not hold what " + names.viewer() + " saw before each rollback.";
        }
        return happened + (late == 0 ? "" : ", " + NumberFormatter.whole(late) + " of them seen late")
                + (altered == 0 ? "" : "; " + NumberFormatter.whole(altered) + " moved or changed")
                + open + ". Click one to learn more.";
    }

    /** "event", or "“hit” event" while the list is filtered. */
    private String noun() {
        boolean narrowed = events.all().size() < events.scan().events().size();
        return narrowed ? "“" + events.all().getFirst().event().name() + "” event" : "event";
    }
}

package dev.rollscope.match.story;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import java.util.ArrayList;
import java.util.List;

/** The viewer's match in a sentence and a line. */
public record Summary(Listing listing, Names names, Analysis analysis) {
    public String headline() {
        Story story = listing.story();
        if (!story.isWhole()) {
            return "Reading the match: " + (int) (100 * story.progress()) + "%, nearest the cursor first";
        }
        int rollbacks = viewer().rollbacks().all().size();
        int cancelled = listing.cancelled().size();
        if (cancelled > 0) {
            return names.viewer() + " saw " + Words.count(cancelled, noun()) + " that "
                    + (cancelled == 1 ? "was" : "were") + " then cancelled";
        }
        return rollbacks == 0
                ? names.viewer() + "’s log shows no rewind"
                : names.viewer() + "’s game rewound " + Words.count(rollbacks, "time") + " to correct itself";
    }

    public String detail() {
        Story story = listing.story();
        List<String> sentences = new ArrayList<>();
        analysis.divergence()
                .ifPresent(divergence -> sentences.add("The players’ games part at frame " + divergence.frame()
                        + " (see Debug); this is " + names.viewer() + "’s version."));
        if (story.unread() > 0) {
            sentences.add("The events of " + Words.count(story.unread(), "damaged frame") + " are not known.");
        }
        if (story.stateless() > 0 && viewer().recording().holds(Feature.STATES)) {
            sentences.add(
                    "Changes may be missed on the " + Words.count(story.stateless(), "frame") + " without a state.");
        }
        if (story.omitted() > 0) {
            sentences.add(Words.count(story.omitted(), "more event") + " are left out, being too many.");
        }
        if (!listing.all().isEmpty()) {
            sentences.add(counts());
        } else if (story.isWhole()) {
            sentences.add("No events were found. " + listing.advice());
        }
        return sentences.isEmpty()
                ? "The map and the events near the cursor can be used already."
                : String.join(" ", sentences);
    }

    private String counts() {
        FateCounts fates = listing.fates();
        long late = fates.count(Fate.LATE);
        long altered = fates.count(Fate.MOVED) + fates.count(Fate.CHANGED);
        long unconfirmed = fates.count(Fate.UNCONFIRMED);
        String happened = Words.count(fates.happened(), noun()) + " happened";
        String open = unconfirmed == 0 ? "" : "; " + Words.number(unconfirmed) + " unconfirmed";
        boolean undoneKnown = listing.story().world().hasGhosts()
                || viewer().rollbacks().all().isEmpty()
                || listing.all().stream().anyMatch(moment -> moment.what().sort() == Happening.Sort.LOGGED);
        if (!undoneKnown) {
            return happened + open + ". The log does not hold what " + names.viewer() + " saw before each rewind.";
        }
        return happened + (late == 0 ? "" : ", " + Words.number(late) + " of them seen late")
                + (altered == 0 ? "" : "; " + Words.number(altered) + " moved or changed")
                + open + ". Click one to learn more.";
    }

    /** Says so when only one kind is counted. */
    private String noun() {
        boolean narrowed = listing.all().size() < listing.story().moments().size();
        return narrowed ? "“" + listing.all().getFirst().what().name() + "” event" : "event";
    }

    private Peer viewer() {
        return listing.story().world().viewer();
    }
}

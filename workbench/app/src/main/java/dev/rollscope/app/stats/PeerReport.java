package dev.rollscope.app.stats;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.analysis.peer.PeerStats;
import dev.rollscope.analysis.performance.Profile;
import dev.rollscope.analysis.performance.Profiles;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.performance.Scorecard;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Format;
import dev.rollscope.model.FrameRange;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** All that is told of one peer. */
record PeerReport(Match match, Profile profile, PeerStats stats, Scorecard card) {
    static List<PeerReport> of(Match match) {
        Profiles profiles = Profiles.of(match);
        List<Scorecard> cards = profiles.score(FrameRange.ALL).peers();
        return IntStream.range(0, cards.size())
                .mapToObj(peer -> {
                    Profile profile = profiles.all().get(peer);
                    return new PeerReport(
                            match, profile, PeerStats.of(profile.peer(), profile.predictions()), cards.get(peer));
                })
                .toList();
    }

    /** Of the peers of one match. */
    static Scoreboard board(List<PeerReport> peers) {
        return new Scoreboard(
                peers.getFirst().match.id(),
                peers.stream().map(PeerReport::card).toList());
    }

    /** What to log for the counts and totals that are missing, by their kind. */
    Map<String, String> advice() {
        Format format = profile.peer().recording().format();
        Map<String, String> advice = new LinkedHashMap<>();
        profile.predictions().lacking().ifPresent(feature -> advice.put("prediction", format.adviceFor(feature)));
        if (stats.durationMs() == null) {
            advice.put("time", format.adviceFor(Feature.TIMES));
        }
        if (stats.cost() == null) {
            advice.put("cost", format.adviceFor(Feature.COSTS));
        }
        if (stats.sent() == null || stats.received() == null) {
            advice.put("traffic", format.adviceFor(Feature.PACKETS));
        }
        return advice;
    }
}

package dev.rollscope.plugins.diagnosis.findings;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.index.Rollback;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.FrameRange;
import dev.rollscope.model.Recording;
import dev.rollscope.model.RecordingHeader;
import java.util.List;

/** One peer takes nearly all the rollbacks, which suggests that its clock is ahead. */
public final class OneSidedRollbacksRule implements FindingRule {
    private static final int ENOUGH = 20;
    private static final double NEARLY_ALL = 0.9;

    @Override
    public Declaration declaration() {
        return new Declaration("one-sided-rollbacks", "One-sided rollbacks", 240);
    }

    @Override
    public List<Finding> find(Inquiry inquiry) {
        List<Peer> players = inquiry.match().peers().stream()
                .filter(OneSidedRollbacksRule::wouldLogRollbacks)
                .toList();
        if (players.size() < 2) {
            return List.of();
        }
        List<FrameRange> spans =
                players.stream().flatMap(peer -> peer.frames().span().stream()).toList();
        FrameRange common = new FrameRange(
                spans.stream().mapToLong(FrameRange::first).max().orElseThrow(),
                spans.stream().mapToLong(FrameRange::last).min().orElseThrow());
        int total =
                players.stream().mapToInt(peer -> within(peer, common).size()).sum();
        for (Peer peer : players) {
            List<Rollback> own = within(peer, common);
            if (own.size() >= ENOUGH && own.size() >= NEARLY_ALL * total) {
                String title =
                        peer.name() + " takes " + NumberFormatter.percent(own.size(), total) + " of the rollbacks";
                String detail = "That is " + NumberFormatter.whole(own.size()) + " of " + NumberFormatter.whole(total)
                        + ". It may be running ahead of the others, or be the only one whose opponents move."
                        + " Check the time synchronisation.";
                long first = own.getFirst().frames().first();
                return List.of(declaration().finding(title, detail, first, null));
            }
        }
        return List.of();
    }

    /** A server, a replay and a log of only confirmed passes never show rollbacks, so they are not counted. */
    private static boolean wouldLogRollbacks(Peer peer) {
        Recording log = peer.recording();
        return log.header().role() == RecordingHeader.Role.CLIENT
                && (log.holds(Feature.GUESSES) || !peer.rollbacks().all().isEmpty());
    }

    private static List<Rollback> within(Peer peer, FrameRange frames) {
        return peer.rollbacks().all().stream()
                .filter(rollback -> frames.contains(rollback.frames().first()))
                .toList();
    }
}

package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The game numbers the {@code -ooslog} dumps of a peer that joins late from 0. This moves them to the match's turns. */
final class ZeroAdRejoinRenumberer {
    private ZeroAdRejoinRenumberer() {}

    static List<ZeroAdPeerFiles> renumber(List<ZeroAdPeerFiles> peers, Reading reading) {
        // A match that goes on from a saved game has every timer ahead of its turns.
        long usualLead = peers.stream()
                .flatMapToLong(peer -> timerLead(peer).stream()
                        .map(lead -> lead - joinedAt(peer).orElse(0)))
                .min()
                .orElse(0);
        return peers.stream()
                .map(peer -> moved(peer, joinedAt(peer).orElse(timerLead(peer).orElse(usualLead) - usualLead), reading))
                .toList();
    }

    /** By its commands. A timer that fits the dumps' names shows that those were only trimmed. */
    private static OptionalLong joinedAt(ZeroAdPeerFiles peer) {
        return timerLead(peer).equals(OptionalLong.of(0))
                ? OptionalLong.of(0)
                : peer.commands().map(ZeroAdCommandLog::firstTurn).orElse(OptionalLong.empty());
    }

    /** How many turns the timer in the dumps is ahead of their names, if that is the same in all. */
    private static OptionalLong timerLead(ZeroAdPeerFiles peer) {
        long[] leads = peer.dumps().stream()
                .filter(each -> each.dump().isFromOosLog())
                .flatMapToLong(each -> each.dump().timerTurn().stream().map(clock -> clock - each.turn()))
                .distinct()
                .toArray();
        return leads.length == 1 && leads[0] >= 0 ? OptionalLong.of(leads[0]) : OptionalLong.empty();
    }

    private static ZeroAdPeerFiles moved(ZeroAdPeerFiles peer, long turns, Reading reading) {
        Optional<ZeroAdStateDump> first = peer.dumps().stream()
                .map(ZeroAdTurnResolver.Numbered::dump)
                .filter(ZeroAdStateDump::isFromOosLog)
                .findFirst();
        if (turns == 0 || first.isEmpty()) {
            return peer;
        }
        DumpRecordingFactory.report(
                reading,
                first.get().file(),
                Problem.Severity.NOTE,
                "this peer joined on turn " + turns + " and numbered its dumps from 0, so each is shown " + turns
                        + " turns later");
        return new ZeroAdPeerFiles(
                peer.path(),
                peer.commands(),
                peer.dumps().stream()
                        .map(each -> each.dump().isFromOosLog()
                                ? new ZeroAdTurnResolver.Numbered(each.turn() + turns, each.dump())
                                : each)
                        .toList());
    }
}

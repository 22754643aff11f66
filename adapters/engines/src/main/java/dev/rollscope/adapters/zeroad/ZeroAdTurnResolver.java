package dev.rollscope.adapters.zeroad;

import static dev.rollscope.adapters.support.DumpRecordingFactory.group;
import static dev.rollscope.adapters.support.DumpRecordingFactory.report;

import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Works out which turn each dump shows. */
final class ZeroAdTurnResolver {
    private final Reading reading;

    ZeroAdTurnResolver(Reading reading) {
        this.reading = reading;
    }

    /** Gives each dump the turn of its test, else the one that it states, else the one that its timer suggests. */
    List<ZeroAdStateDump> assign(List<ZeroAdStateDump> dumps) {
        List<ZeroAdStateDump> assigned = new ArrayList<>();
        for (List<ZeroAdStateDump> folder :
                group(dumps, ZeroAdStateDump::folder).values()) {
            OptionalLong failed = turnOfTest(folder);
            for (ZeroAdStateDump dump : folder) {
                long own = dump.statedTurn().orElse(dump.timerTurn().orElse(0));
                long turn = dump.testFile()
                        .map(test -> failed.orElse(0) - (test.before() ? 1 : 0))
                        .orElse(own);
                assigned.add(dump.onTurn(turn));
                if ((dump.body() != null || failed.isEmpty())
                        && dump.statedTurn().isEmpty()) {
                    String basis = dump.timerTurn().isPresent() ? "as its timer suggests" : "since it has no timer";
                    note(dump, "it does not name its turn, and is shown as turn " + turn + " " + basis);
                }
            }
        }
        List<ZeroAdStateDump> onMismatch =
                assigned.stream().filter(ZeroAdStateDump::onMismatch).toList();
        group(onMismatch, ZeroAdStateDump::turn).forEach((turn, same) -> {
            if (onMismatch.size() > 1 && same.size() == 1) {
                note(
                        same.getFirst(),
                        "no other peer dumped turn " + turn + ": each dumps when it learns of the desync");
            }
        });
        return assigned;
    }

    /** A test's files are all of the turn in which it failed, or of the one before. */
    private static OptionalLong turnOfTest(List<ZeroAdStateDump> folder) {
        return folder.stream()
                .filter(dump -> dump.timerTurn().isPresent())
                .flatMap(dump ->
                        dump.testFile().map(test -> dump.timerTurn().getAsLong() + (test.before() ? 1 : 0)).stream())
                .mapToLong(Long::longValue)
                .findFirst();
    }

    /** A peer that joins late numbers its {@code -ooslog} dumps from 0. This moves them to the turns of the match. */
    List<ZeroAdPeerFiles> shiftLateJoiners(List<ZeroAdPeerFiles> peers) {
        // In a match that continues a saved game, every peer's timer is ahead of its turns.
        long usual = peers.stream()
                .flatMapToLong(peer -> timerOffset(peer).stream()
                        .map(offset -> offset - joinedAt(peer).orElse(0)))
                .min()
                .orElse(0);
        return peers.stream()
                .map(peer -> shift(peer, joinedAt(peer).orElse(timerOffset(peer).orElse(usual) - usual)))
                .toList();
    }

    /** The first turn of the peer's commands. If the timer fits the dumps' names, the commands were only trimmed. */
    private static OptionalLong joinedAt(ZeroAdPeerFiles peer) {
        return timerOffset(peer).equals(OptionalLong.of(0))
                ? OptionalLong.of(0)
                : peer.commands().map(ZeroAdCommandLog::firstTurn).orElse(OptionalLong.empty());
    }

    /** How many turns the timer in the dumps is ahead of their names, if that is the same in all. */
    private static OptionalLong timerOffset(ZeroAdPeerFiles peer) {
        long[] offsets = peer.dumps().stream()
                .filter(ZeroAdStateDump::isFromOosLog)
                .flatMapToLong(dump -> dump.timerTurn().stream().map(timer -> timer - dump.turn()))
                .distinct()
                .toArray();
        return offsets.length == 1 && offsets[0] >= 0 ? OptionalLong.of(offsets[0]) : OptionalLong.empty();
    }

    private ZeroAdPeerFiles shift(ZeroAdPeerFiles peer, long turns) {
        Optional<ZeroAdStateDump> first =
                peer.dumps().stream().filter(ZeroAdStateDump::isFromOosLog).findFirst();
        if (turns == 0 || first.isEmpty()) {
            return peer;
        }
        String joined = "this peer joined on turn " + turns + " and numbered its dumps from 0";
        note(first.get(), joined + ", so each is shown " + turns + " turns later");
        List<ZeroAdStateDump> shifted = peer.dumps().stream()
                .map(dump -> dump.isFromOosLog() ? dump.onTurn(dump.turn() + turns) : dump)
                .toList();
        return new ZeroAdPeerFiles(peer.path(), peer.commands(), shifted);
    }

    private void note(ZeroAdStateDump dump, String message) {
        report(reading, dump.file(), Problem.Severity.NOTE, message);
    }
}

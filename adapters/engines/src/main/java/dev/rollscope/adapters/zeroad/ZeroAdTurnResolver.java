package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.DumpRecordingFactory;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Works out which turn each dump shows. */
final class ZeroAdTurnResolver {
    record Numbered(long turn, ZeroAdStateDump dump) {}

    private ZeroAdTurnResolver() {}

    static List<Numbered> assign(List<ZeroAdStateDump> dumps, Reading reading) {
        List<Numbered> numbered = new ArrayList<>();
        DumpRecordingFactory.group(
                        dumps,
                        dump -> dump.location().subList(0, dump.location().size() - 1))
                .values()
                .forEach(folder -> {
                    OptionalLong failed = turnOfTest(folder);
                    for (ZeroAdStateDump dump : folder) {
                        long turn = dump.testFile()
                                .map(test -> failed.orElse(0) - (test.before() ? 1 : 0))
                                .orElse(dump.statedTurn()
                                        .orElse(dump.timerTurn().orElse(0)));
                        numbered.add(new Numbered(turn, dump));
                        if ((dump.body() != null || failed.isEmpty())
                                && dump.statedTurn().isEmpty()) {
                            String basis =
                                    dump.timerTurn().isPresent() ? "as its timer suggests" : "for want of a timer";
                            note(
                                    reading,
                                    dump,
                                    "it does not name its turn, and is shown as turn " + turn + " " + basis);
                        }
                    }
                });
        List<Numbered> onMismatch =
                numbered.stream().filter(each -> each.dump.onMismatch()).toList();
        for (Numbered own : onMismatch) {
            if (onMismatch.size() > 1
                    && onMismatch.stream()
                                    .filter(other -> other.turn == own.turn)
                                    .count()
                            == 1) {
                note(
                        reading,
                        own.dump,
                        "no other peer dumped turn " + own.turn + ": each dumps when the notice reaches it");
            }
        }
        return numbered;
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

    private static void note(Reading reading, ZeroAdStateDump dump, String message) {
        DumpRecordingFactory.report(reading, dump.file(), Problem.Severity.NOTE, message);
    }
}

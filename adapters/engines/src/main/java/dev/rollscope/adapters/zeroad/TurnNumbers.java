package dev.rollscope.adapters.zeroad;

import dev.rollscope.adapters.support.dump.Dumps;
import dev.rollscope.model.Problem;
import dev.rollscope.model.adapter.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Works out which turn each dump shows. */
final class TurnNumbers {
    record Numbered(long turn, Dump dump) {}

    private TurnNumbers() {}

    static List<Numbered> assign(List<Dump> dumps, Reading reading) {
        List<Numbered> numbered = new ArrayList<>();
        Dumps.group(dumps, dump -> dump.location().subList(0, dump.location().size() - 1))
                .values()
                .forEach(folder -> {
                    OptionalLong failed = turnOfTest(folder);
                    for (Dump dump : folder) {
                        long turn = dump.testFile()
                                .map(test -> failed.orElse(0) - (test.before() ? 1 : 0))
                                .orElse(dump.stated().orElse(dump.byClock().orElse(0)));
                        numbered.add(new Numbered(turn, dump));
                        if ((dump.body() != null || failed.isEmpty())
                                && dump.stated().isEmpty()) {
                            String basis = dump.byClock().isPresent() ? "as its timer suggests" : "for want of a timer";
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
    private static OptionalLong turnOfTest(List<Dump> folder) {
        return folder.stream()
                .filter(dump -> dump.byClock().isPresent())
                .flatMap(dump ->
                        dump.testFile().map(test -> dump.byClock().getAsLong() + (test.before() ? 1 : 0)).stream())
                .mapToLong(Long::longValue)
                .findFirst();
    }

    private static void note(Reading reading, Dump dump, String message) {
        Dumps.report(reading, dump.file(), Problem.Severity.NOTE, message);
    }
}

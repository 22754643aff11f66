package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Analysis;
import dev.rollscope.analysis.Cause;
import dev.rollscope.plugins.diagnosis.regatta.Fault;
import dev.rollscope.plugins.diagnosis.regatta.Regatta;
import dev.rollscope.plugins.diagnosis.regatta.Style;
import dev.rollscope.plugins.diagnosis.regatta.Style.Arithmetic;
import dev.rollscope.plugins.diagnosis.regatta.Style.Entities;
import dev.rollscope.plugins.diagnosis.regatta.Style.States;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every fault in a game that shares no name with the rules, logged in many ways. */
class RegattaTest extends DiagnosisTestBase {
    private static final int SEEDS = Integer.getInteger("regatta.seeds", 2);
    private static final Set<String> PROVABLE =
            Set.of("frame-offset", "start-state", "input-mismatch", "missed-rollback", "bad-restore", "join-state");

    private static Stream<Regatta> matches(Fault fault, Style... styles) {
        return IntStream.range(0, SEEDS * styles.length)
                .mapToObj(seed -> new Regatta(
                        styles[seed % styles.length],
                        fault,
                        2 + seed % 7 % 4,
                        seed * 7919L + fault.name().length()));
    }

    @ParameterizedTest
    @EnumSource
    void fullLogsGiveTheCauseFirstAndProveWhatCanBe(Fault fault) {
        Arithmetic exact = fault == Fault.OTHER_ROUNDING ? Arithmetic.FLOATS : Arithmetic.FIXED_POINT;
        matches(
                        fault,
                        new Style(Arithmetic.DOUBLES, Entities.LIST_WITH_IDS, States.WHOLE, true, true),
                        new Style(Arithmetic.FLOATS, Entities.MAP, States.WHOLE, false, true),
                        new Style(exact, Entities.LIST_WITH_TAGS, States.PATCHES, false, true))
                .forEach(match -> {
                    Analysis analysis = analyse(match.play());
                    assertThat(analysis.divergence().isPresent())
                            .as("%s", match)
                            .isEqualTo(fault != Fault.NONE);
                    assertThat(analysis.causes().stream().limit(1).map(cause -> cause.id() + cause.isProven()))
                            .as("%s: %s", match, analysis.causes())
                            .isEqualTo(Stream.ofNullable(fault.cause)
                                    .map(id -> id + PROVABLE.contains(id))
                                    .toList());
                });
    }

    @ParameterizedTest
    @EnumSource
    void leanLogsNeverProveAWrongCause(Fault fault) {
        matches(
                        fault,
                        new Style(Arithmetic.DOUBLES, Entities.LIST_WITH_IDS, States.EVERY_TENTH, false, true),
                        new Style(Arithmetic.FLOATS, Entities.MAP, States.WHOLE, true, false),
                        new Style(Arithmetic.DOUBLES, Entities.MAP, States.NONE, false, false))
                .forEach(match -> assertThat(analyse(match.play()).causes())
                        .as("%s", match)
                        .allMatch(cause -> !cause.isProven() || cause.id().equals(fault.cause)));
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "REPEATED_TICK",
                "OTHER_SETTINGS",
                "GARBLED_INPUT",
                "IGNORED_MISS",
                "UNSAVED_FIELD",
                "SHORT_SNAPSHOT"
            })
    void hashesAloneShowTheFaultsOfTheNetcode(Fault fault) {
        matches(fault, new Style(Arithmetic.DOUBLES, Entities.MAP, States.NONE, false, true))
                .forEach(match -> assertThat(analyse(match.play()).causes())
                        .as("%s", match)
                        .first()
                        .extracting(Cause::id)
                        .isEqualTo(fault.cause));
    }

    @ParameterizedTest
    @EnumSource(names = {"UNSAVED_FIELD", "SHORT_SNAPSHOT", "WRONG_SCORE"})
    void withoutReadBacksALoadIsOnlySuspected(Fault fault) {
        matches(fault, new Style(Arithmetic.DOUBLES, Entities.MAP, States.WHOLE, true, false))
                .forEach(match -> assertThat(analyse(match.play()).causes())
                        .as("%s", match)
                        .noneMatch(Cause::isProven)
                        .extracting(Cause::id)
                        .isEqualTo(Stream.ofNullable(fault.cause).toList()));
    }
}

package dev.rollscope.plugins.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.plugins.diagnosis.regatta.RegattaFault;
import dev.rollscope.plugins.diagnosis.regatta.RegattaLogStyle;
import dev.rollscope.plugins.diagnosis.regatta.RegattaLogStyle.Arithmetic;
import dev.rollscope.plugins.diagnosis.regatta.RegattaLogStyle.Entities;
import dev.rollscope.plugins.diagnosis.regatta.RegattaLogStyle.States;
import dev.rollscope.plugins.diagnosis.regatta.RegattaMatch;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every fault in a game that shares no name with the rules, logged in many ways. */
class PlantedFaultDiagnosisTest extends DiagnosisTestBase {
    private static final int SEEDS = Integer.getInteger("regatta.seeds", 2);
    private static final Set<String> PROVABLE =
            Set.of("frame-offset", "start-state", "input-mismatch", "missed-rollback", "bad-restore", "join-state");

    private static Stream<RegattaMatch> matches(RegattaFault fault, RegattaLogStyle... styles) {
        return IntStream.range(0, SEEDS * styles.length)
                .mapToObj(seed -> new RegattaMatch(
                        styles[seed % styles.length],
                        fault,
                        2 + seed % 7 % 4,
                        seed * 7919L + fault.name().length()));
    }

    @ParameterizedTest
    @EnumSource
    void fullLogsGiveTheCauseFirstAndProveWhatCanBe(RegattaFault fault) {
        Arithmetic exact = fault == RegattaFault.OTHER_ROUNDING ? Arithmetic.FLOATS : Arithmetic.FIXED_POINT;
        matches(
                        fault,
                        new RegattaLogStyle(Arithmetic.DOUBLES, Entities.LIST_WITH_IDS, States.WHOLE, true, true),
                        new RegattaLogStyle(Arithmetic.FLOATS, Entities.MAP, States.WHOLE, false, true),
                        new RegattaLogStyle(exact, Entities.LIST_WITH_TAGS, States.PATCHES, false, true))
                .forEach(match -> {
                    MatchAnalysis analysis = analyse(match.play());
                    assertThat(analysis.divergence().isPresent())
                            .as("%s", match)
                            .isEqualTo(fault != RegattaFault.NONE);
                    assertThat(analysis.causes().stream().limit(1).map(cause -> cause.id() + cause.isProven()))
                            .as("%s: %s", match, analysis.causes())
                            .isEqualTo(Stream.ofNullable(fault.cause)
                                    .map(id -> id + PROVABLE.contains(id))
                                    .toList());
                });
    }

    @ParameterizedTest
    @EnumSource
    void leanLogsNeverProveAWrongCause(RegattaFault fault) {
        matches(
                        fault,
                        new RegattaLogStyle(
                                Arithmetic.DOUBLES, Entities.LIST_WITH_IDS, States.EVERY_TENTH, false, true),
                        new RegattaLogStyle(Arithmetic.FLOATS, Entities.MAP, States.WHOLE, true, false),
                        new RegattaLogStyle(Arithmetic.DOUBLES, Entities.MAP, States.NONE, false, false))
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
    void hashesAloneShowTheFaultsOfTheNetcode(RegattaFault fault) {
        matches(fault, new RegattaLogStyle(Arithmetic.DOUBLES, Entities.MAP, States.NONE, false, true))
                .forEach(match -> assertThat(analyse(match.play()).causes())
                        .as("%s", match)
                        .first()
                        .extracting(Cause::id)
                        .isEqualTo(fault.cause));
    }

    @ParameterizedTest
    @EnumSource(names = {"UNSAVED_FIELD", "SHORT_SNAPSHOT", "WRONG_SCORE"})
    void withoutRestoredStatesABadRestoreIsOnlySuspected(RegattaFault fault) {
        matches(fault, new RegattaLogStyle(Arithmetic.DOUBLES, Entities.MAP, States.WHOLE, true, false))
                .forEach(match -> assertThat(analyse(match.play()).causes())
                        .as("%s", match)
                        .noneMatch(Cause::isProven)
                        .extracting(Cause::id)
                        .isEqualTo(Stream.ofNullable(fault.cause).toList()));
    }
}

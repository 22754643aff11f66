package dev.rollscope.plugins.lab;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The netcode, the network emulator and the game are kept apart. */
class LabLayersTest {
    private static final JavaClasses LAB = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.rollscope.plugins.lab", "dev.rollscope.recorder");

    private static void mayUseOnly(String part, String... others) {
        noClasses()
                .that()
                .resideInAPackage(part)
                .should()
                .dependOnClassesThat(resideOutsideOfPackages(part, "java..", "org.jspecify..")
                        .and(resideOutsideOfPackages(others))
                        .and(resideInAPackage("*.*..")))
                .check(LAB);
    }

    @Test
    void theNetcodeKnowsNoGameAndNoNetwork() {
        mayUseOnly("..lab.netcode..", "..recorder", "com.sun.management");
    }

    @Test
    void theEmulatorAndTheRecorderStandAlone() {
        mayUseOnly("..lab.network..");
        mayUseOnly("..recorder");
    }

    @Test
    void theGameUsesOnlyWhatAnyGameIsGiven() {
        mayUseOnly(
                "..lab.arena..",
                "..netcode.config",
                "..netcode.game",
                "..netcode.wire",
                "..netcode.peer",
                "..recorder");
    }

    @Test
    void matchesNeedNeitherTheCommandLineNorTheWindow() {
        mayUseOnly(
                "..lab.match..",
                "..lab.arena..",
                "..lab.network",
                "..lab.netcode..",
                "..recorder",
                "..rollscope.session..");
        mayUseOnly(
                "..lab.compare..",
                "..lab.match..",
                "..lab.network",
                "..lab.netcode..",
                "..analysis.text",
                "..rollscope.session..");
    }

    @Test
    void theClientAndTheServerMeetOnlyOnTheWire() {
        for (String end : List.of("..netcode.client", "..netcode.server")) {
            mayUseOnly(end, "..netcode.config", "..netcode.game", "..netcode.peer", "..netcode.wire", "..recorder");
        }
    }
}

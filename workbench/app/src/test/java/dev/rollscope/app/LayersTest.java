package dev.rollscope.app;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. They are here because only this module sees every other. */
class LayersTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("dev.rollscope");

    private static String[] packages(String... layers) {
        return Arrays.stream(layers)
                .map(layer -> "dev.rollscope." + layer + "..")
                .toArray(String[]::new);
    }

    private static void mayUseOnly(String layer, String... others) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(layer))
                .should()
                .dependOnClassesThat(resideInAPackage("dev.rollscope..")
                        .and(resideOutsideOfPackages(packages(layer)))
                        .and(resideOutsideOfPackages(packages(others))))
                .allowEmptyShould(layer.equals("ui"))
                .check(PRODUCT);
    }

    @Test
    void theWorkbenchDependsInwardAndNamesNoAdapterOrPlugin() {
        mayUseOnly("model", "model");
        mayUseOnly("analysis", "model");
        mayUseOnly("api", "model", "analysis");
        mayUseOnly("ui", "model", "analysis", "api");
        mayUseOnly("app", "model", "analysis", "api");
    }

    @Test
    void adaptersUseOnlyTheModelAndTheirSupport() {
        mayUseOnly("adapters", "model");
        slices().matching("dev.rollscope.adapters.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(DescribedPredicate.<JavaClass>alwaysTrue(), resideInAPackage("..adapters.support.."))
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowKnowsJavaFx() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("model", "analysis", "api", "app", "adapters"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..", "org.kordamp..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheOutputPackageWritesMovesOrDeletesFiles() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("api.output"))
                // The game links the recorder, which can use nothing of the workbench.
                .and()
                .resideOutsideOfPackages(packages("recorder"))
                // These write only into temporary folders: unpacked logs, and the adapter tests' fixtures.
                .and()
                .doNotHaveFullyQualifiedName("dev.rollscope.session.unpack.SessionFileStore")
                .and()
                .resideOutsideOfPackages(packages("kit"))
                .should()
                .accessTargetWhere(DescribedPredicate.describe("a file is changed", LayersTest::changesAFile))
                .check(PRODUCT);
    }

    private static boolean changesAFile(JavaAccess<?> access) {
        String target = access.getTarget().getFullName();
        if (target.equals("java.nio.file.Files.copy(java.nio.file.Path, java.io.OutputStream)")) {
            return false;
        }
        // Without a StandardOpenOption a channel can only read.
        return Stream.of(
                        "java.nio.file.Files.(write|newOutputStream|newBufferedWriter|move|copy|delete|create|set).*",
                        "java.nio.file.StandardOpenOption.(?!READ).*",
                        "java.nio.file.FileSystems.newFileSystem.*",
                        "java.io.File.(delete|renameTo|create|mkdir|set).*",
                        "java.io.(FileOutputStream|FileWriter|RandomAccessFile|PrintWriter|PrintStream)"
                                + ".<init>\\((java.io.File|java.lang.String)\\b.*",
                        "(javax.imageio|tools.jackson).*\\.(write|create)\\w*\\(.*java.(io.File|nio.file.Path)\\b.*",
                        "java.lang.ProcessBuilder.redirect(Output|Error)\\(java.io.File.*",
                        "dev.rollscope.recorder.Recorder.*\\(java.nio.file.Path.*")
                .anyMatch(target::matches);
    }

    @Test
    void findingFilesIsTheSessionsOwnBusiness() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("api"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("api.files"))
                .check(PRODUCT);
    }
}

package dev.rollscope.app;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.rollscope.model.PluginApi;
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
                .check(PRODUCT);
    }

    @Test
    void theWorkbenchDependsInwardAndNamesNoAdapterOrPlugin() {
        mayUseOnly("model", "model");
        mayUseOnly("analysis", "model");
        mayUseOnly("session", "model", "analysis");
        mayUseOnly("api", "model", "analysis", "session");
        mayUseOnly("cli", "model", "analysis", "session", "api");
        mayUseOnly("ui", "model", "analysis", "session");
        mayUseOnly("app", "model", "analysis", "session", "api", "cli");
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.rollscope.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(DescribedPredicate.alwaysTrue(), JavaClass.Predicates.equivalentTo(PluginApi.class))
                .check(PRODUCT);
    }

    @Test
    void pluginsAndAdaptersUseOnlyThePluginApi() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("plugins", "adapters"))
                .and()
                // The kit is a test library, and drives the whole workbench.
                .resideOutsideOfPackages(packages("adapters.kit"))
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                packages("model", "analysis", "session", "api", "cli", "ui", "app"))
                        .and(DescribedPredicate.describe("are not marked @PluginApi", type -> !isPluginApi(type))))
                .check(PRODUCT);
    }

    private static boolean isPluginApi(JavaClass type) {
        JavaClass element = type.getBaseComponentType();
        return element.isAnnotatedWith(PluginApi.class)
                || element.getEnclosingClass().filter(LayersTest::isPluginApi).isPresent();
    }

    @Test
    void pluginsDoNotUseEachOther() {
        slices().matching("dev.rollscope.plugins.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void adaptersUseOnlyTheModelAndTheirSupport() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("adapters"))
                .and()
                .resideOutsideOfPackages(packages("adapters.kit"))
                .should()
                .dependOnClassesThat(
                        resideInAPackage("dev.rollscope..").and(resideOutsideOfPackages(packages("model", "adapters"))))
                .check(PRODUCT);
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
                .resideInAnyPackage(packages("model", "analysis", "session", "api", "cli", "app", "adapters"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "org.controlsfx..", "atlantafx..", "org.kordamp..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheOutputPackageWritesMovesOrDeletesFiles() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("session.output"))
                // The game links the recorder, which can use nothing of the workbench.
                .and()
                .resideOutsideOfPackages(packages("recorder"))
                // The kit writes the adapter tests' fixtures into temporary folders.
                .and()
                .resideOutsideOfPackages(packages("adapters.kit"))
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
    void onlyTheSessionFindsAndUnpacksFiles() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("session"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("session.discovery", "session.unpack"))
                .check(PRODUCT);
    }
}

package dev.rollscope.app;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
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

package dev.ferry.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The boundaries between the modules, and which of them may use which library. */
class ArchitectureTest {
    private static final JavaClasses FERRY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ferry");

    @Test
    void modulesUseOnlyThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInAnyPackage("dev.ferry..")
                .ensureAllClassesAreContainedInArchitecture()
                .layer("plans")
                .definedBy("dev.ferry.plans..")
                .layer("producer")
                .definedBy("dev.ferry.producer..")
                .layer("api")
                .definedBy("dev.ferry.consumer.api..")
                .layer("sql")
                .definedBy("dev.ferry.consumer.sql..")
                .layer("duckdb")
                .definedBy("dev.ferry.consumer.duckdb..")
                .layer("calcite")
                .definedBy("dev.ferry.consumer.calcite..")
                .layer("bridge")
                .definedBy("dev.ferry.isthmus..")
                .layer("arrow")
                .definedBy("dev.ferry.consumer.arrow..")
                .layer("flight")
                .definedBy("dev.ferry.consumer.flight..")
                .layer("cli")
                .definedBy("dev.ferry.cli..")
                .whereLayer("plans")
                .mayNotAccessAnyLayer()
                .whereLayer("producer")
                .mayOnlyAccessLayers("plans")
                .whereLayer("api")
                .mayOnlyAccessLayers("plans")
                .whereLayer("sql")
                .mayOnlyAccessLayers("plans", "api")
                .whereLayer("duckdb")
                .mayOnlyAccessLayers("plans", "api", "sql")
                .whereLayer("calcite")
                .mayOnlyAccessLayers("plans", "api")
                .whereLayer("bridge")
                .mayOnlyAccessLayers("plans")
                .whereLayer("arrow")
                .mayOnlyAccessLayers("plans", "api")
                .whereLayer("flight")
                .mayOnlyAccessLayers("plans", "api", "arrow")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(FERRY);
    }

    @ParameterizedTest
    @CsvSource({
        "org.duckdb.., dev.ferry.consumer.duckdb..",
        "org.apache.calcite.., dev.ferry.consumer.calcite.. dev.ferry.isthmus..",
        "org.apache.arrow.flight.., dev.ferry.consumer.flight..",
        "picocli.., dev.ferry.cli..",
        "io.substrait.., dev.ferry.plans.."
    })
    void aLibraryStaysInItsModule(String library, String module) {
        noClasses()
                .that()
                .resideOutsideOfPackages(module.split(" ", -1))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(FERRY);
    }

    @Test
    void onlyTheCatalogDigesterReadsYaml() {
        noClasses()
                .that()
                .haveNameNotMatching("dev\\.ferry\\.plans\\.catalog\\.CatalogDigester(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.yaml..", "com.fasterxml.jackson.dataformat.yaml..")
                .check(FERRY);
    }

    @Test
    void enginesSeeTheModelAndNotTheFile() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.ferry.consumer.sql..", "dev.ferry.consumer.duckdb..", "dev.ferry.consumer.calcite..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.ferry.plans.internal.wire..",
                        "dev.ferry.plans.read..",
                        "dev.ferry.plans.internal.repair..")
                .check(FERRY);
    }
}

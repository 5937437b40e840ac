package dev.ferry.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.stream.Stream;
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
                .layer("sources")
                .definedBy(
                        "dev.ferry.consumer.iceberg..",
                        "dev.ferry.consumer.delta..",
                        "dev.ferry.consumer.s3..",
                        "dev.ferry.consumer.jdbc..")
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
                .whereLayer("sources")
                .mayOnlyAccessLayers("plans", "api")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(FERRY);
    }

    @Test
    void noPackageDependsOnItselfThroughOthers() {
        SlicesRuleDefinition.slices()
                .matching("dev.ferry.(**)")
                .should()
                .beFreeOfCycles()
                .check(FERRY);
    }

    /** A package that is added here is promised to users, or to those who write an engine or a source. */
    @Test
    void onlyThesePackagesArePublic() {
        assertThat(FERRY.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                        .map(type -> type.getPackageName().substring("dev.ferry.".length()))
                        .filter(name -> !name.matches("cli(\\..*)?|.*\\.internal(\\..*)?"))
                        .distinct())
                .containsExactlyInAnyOrder(
                        "plans",
                        "plans.catalog",
                        "plans.expressions",
                        "plans.model",
                        "plans.read",
                        "plans.rewrite",
                        "plans.types",
                        "plans.write",
                        "producer",
                        "isthmus.sql",
                        "isthmus.rel",
                        "consumer.api",
                        "consumer.api.code",
                        "consumer.api.spi",
                        "consumer.api.table",
                        "consumer.sql",
                        "consumer.duckdb",
                        "consumer.calcite",
                        "consumer.jdbc",
                        "consumer.s3",
                        "consumer.arrow",
                        "consumer.flight");
    }

    /** Only a row's values, whose classes their types name, are objects. */
    @Test
    void theInterfacesOfEnginesAndSourcesPassNoBareObject() {
        assertThat(FERRY.stream()
                        .filter(type -> type.getPackageName().matches(".*\\.api\\.(spi|table)")
                                && (type.isInterface() || type.isRecord()))
                        .flatMap(type -> type.getMethods().stream())
                        .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC)
                                && !method.getName().equals("equals"))
                        .filter(method -> Stream.concat(
                                        Stream.of(method.getReturnType()), method.getParameterTypes().stream())
                                .anyMatch(type -> type.getName().equals(Object.class.getName())))
                        .map(method -> method.getOwner().getSimpleName() + "." + method.getName()))
                .containsExactly("BoundFunction.call");
    }

    @Test
    void enginesKnowNoSourceOfTables() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.ferry.consumer.sql..", "dev.ferry.consumer.duckdb..", "dev.ferry.consumer.calcite..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..api.table",
                        "..api.internal.tables",
                        "..api.internal.text",
                        "..api.internal.schema",
                        "..api.internal.parquet")
                .check(FERRY);
    }

    @ParameterizedTest
    @CsvSource({
        "org.duckdb.., dev.ferry.consumer.duckdb..",
        "org.apache.calcite.., dev.ferry.consumer.calcite.. dev.ferry.isthmus..",
        "org.apache.arrow.flight.., dev.ferry.consumer.flight..",
        "org.apache.iceberg.., dev.ferry.consumer.iceberg..",
        "software.amazon.., dev.ferry.consumer.s3..",
        "picocli.., dev.ferry.cli..",
        "io.substrait.., dev.ferry.plans.. dev.ferry.isthmus.rel"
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
    void onlyTheCatalogDigesterAndTheUsersOwnFilesReadYaml() {
        noClasses()
                .that()
                .haveNameNotMatching("dev\\.ferry\\.plans\\.catalog\\.(CatalogDigester|ExtensionFile)(\\$.*)?")
                .and()
                .doNotHaveSimpleName("DialectFile")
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

package dev.ferry.consumer.spark;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The other modules' test of their boundaries does not see this one. */
class PackagesTest {
    private static final JavaClasses SPARK = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ferry.consumer.spark");

    @Test
    void noPackageDependsOnItselfThroughOthers() {
        slices().matching("dev.ferry.(**)").should().beFreeOfCycles().check(SPARK);
    }

    @Test
    void theEngineKnowsNeitherPlanFilesNorSourcesOfTables() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..plans.read",
                        "..plans.internal.wire",
                        "..plans.internal.repair",
                        "..api.table",
                        "..api.internal.tables",
                        "..api.internal.text",
                        "..api.internal.schema",
                        "..api.internal.parquet")
                .check(SPARK);
    }
}

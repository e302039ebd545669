package dev.wasl.server;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.wasl.core.Core;
import dev.wasl.core.database.Database;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.wasl.spi", "dev.wasl.core", "dev.wasl.server", "gg.jte.generated");

    @Test
    void theApiKnowsNothingOfThePlatform() {
        noClasses()
                .that()
                .resideInAPackage("dev.wasl.spi..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.wasl.core..", "dev.wasl.server..", "java.sql..")
                .check(PRODUCT);
    }

    @Test
    void theCoreHasNoHttpServerAndLoadsNoPlugin() {
        noClasses()
                .that()
                .resideInAPackage("dev.wasl.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.wasl.server..", "io.javalin..", "org.eclipse.jetty..", "jakarta.servlet..", "org.pf4j..")
                .check(PRODUCT);
    }

    @Test
    void theDomainKnowsNoSqlHttpOrClock() {
        noClasses()
                .that()
                .resideInAPackage("dev.wasl.core.domain..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.jooq..", "java.sql..", "dev.wasl.core.database..", "dev.wasl.core.schema..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, Http.class, IdGenerator.class)
                .check(PRODUCT);
    }

    @Test
    void timeComesFromTheInjectedClock() {
        noClasses()
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(PRODUCT);
    }

    @Test
    void theCoreKeepsNoFloatingPoint() {
        for (Class<?> type : List.of(double.class, float.class, Double.class, Float.class)) {
            noFields()
                    .that()
                    .areDeclaredInClassesThat()
                    .resideInAnyPackage("dev.wasl.spi..", "dev.wasl.core..")
                    .should()
                    .haveRawType(type)
                    .check(PRODUCT);
        }
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.wasl.core.(*)..").should().beFreeOfCycles().check(PRODUCT);
        slices().matching("dev.wasl.server.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void theJobQueueKnowsNoPayments() {
        classes()
                .that()
                .resideInAPackage("dev.wasl.core.jobs..")
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("dev.wasl..")
                        .or(resideInAnyPackage(
                                "dev.wasl.core.jobs..",
                                "dev.wasl.core.database..",
                                "dev.wasl.core.schema..",
                                "dev.wasl.core.support..",
                                "dev.wasl.spi.call..")))
                .check(PRODUCT);
    }

    @Test
    void pagesAndRoutesKnowNoCoreDatabaseOrJooq() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.wasl.server.api..",
                        "dev.wasl.server.console..",
                        "dev.wasl.server.monitoring..",
                        "dev.wasl.server.page..",
                        "dev.wasl.server.payer..",
                        "dev.wasl.server.simulation..",
                        "dev.wasl.server.webhook..",
                        "gg.jte.generated..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.jooq..", "java.sql..", "dev.wasl.core.schema..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Core.class, Database.class, Writer.class)
                .check(PRODUCT);
    }

    /** No test jar exists yet when a bare {@code mvn compile} reaches them. */
    @Test
    void theBenchmarksNeedNoTestJar() {
        assertThat(Path.of("../bench/pom.xml")).content().doesNotContain("test-jar");
    }

    @Test
    void theCoreNamesNoGateway() throws IOException {
        Pattern names =
                Pattern.compile(String.join("|", Rig.simulatedProviders().keySet()), Pattern.CASE_INSENSITIVE);
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file)).as(file.toString()).doesNotContainPattern(names);
            }
        }
    }
}

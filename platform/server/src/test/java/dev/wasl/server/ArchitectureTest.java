package dev.wasl.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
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
            .importPackages("dev.wasl.spi", "dev.wasl.core", "dev.wasl.server");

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
    void theRulesKnowNoSqlHttpOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.wasl.core.rules..", "dev.wasl.core.order..")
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
    void theCoresPackagesFormNoCycle() {
        slices().matching("dev.wasl.core.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    /** No test jar exists yet when a bare {@code mvn compile} reaches them. */
    @Test
    void theBenchmarksNeedNoTestJar() {
        assertThat(Path.of("../bench/pom.xml")).content().doesNotContain("test-jar");
    }

    @Test
    void theCoreNamesNoGateway() throws IOException {
        Pattern names = Pattern.compile(String.join("|", Rig.providerIds()), Pattern.CASE_INSENSITIVE);
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(Files.readString(file)).as(file.toString()).doesNotContainPattern(names);
            }
        }
    }
}

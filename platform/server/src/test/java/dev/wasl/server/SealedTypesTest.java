package dev.wasl.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.wasl.spi.call.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Java 17 cannot check a chain of {@code instanceof} as it checks a switch, so this does. A method that tells two
 * variants of a sealed type apart must name all of them, and a new variant then fails the build wherever it is missed.
 * {@link Outcome} is exempt: one that a chain does not name counts as unknown, which is always safe.
 */
class SealedTypesTest {
    /** Methods that pick out a few variants, and whose answer for the rest is right for any new one. */
    private static final Set<String> WITH_A_DEFAULT = Set.of(
            "NoticeCopies.withoutDetails",
            "Timeline.detailsOf",
            "EventFormat.termsOf",
            "ExpectedRows.add",
            "Postings.of",
            "PaymentView.actionOf",
            "HostedCheckout.render",
            "ApplyFacts.showsAttemptUnderWay",
            "TestPayment.learn",
            "PaymentSteps.notice",
            "RefundSteps.isAboutRefund",
            "LaunchPage.of",
            "Session.awaitUser",
            "StandIn.launch");

    sealed interface Shape {}

    record Circle() implements Shape {}

    record Square() implements Shape {}

    record Triangle() implements Shape {}

    static final class Forgetful {
        int corners(Shape shape) {
            return shape instanceof Square ? 4 : shape instanceof Circle ? 0 : -1;
        }
    }

    @Test
    void everyChainNamesEveryVariant() {
        assertThat(gaps(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages("dev.wasl.core", "dev.wasl.server")))
                .isEmpty();
    }

    @Test
    void aMissingVariantIsFound() {
        assertThat(gaps(new ClassFileImporter().importClasses(Forgetful.class)))
                .singleElement()
                .asString()
                .contains("corners", "Triangle");
    }

    private static List<String> gaps(JavaClasses classes) {
        List<String> gaps = new ArrayList<>();
        for (JavaClass type : classes) {
            for (JavaCodeUnit method : type.getCodeUnits()) {
                Map<Class<?>, Set<Class<?>>> checkedByRoot = method.getInstanceofChecks().stream()
                        .<Class<?>>map(check -> check.getRawType().reflect())
                        .collect(Collectors.groupingBy(SealedTypesTest::rootOf, Collectors.toSet()));
                String name = type.getSimpleName() + "." + method.getName();
                checkedByRoot.remove(Outcome.class);
                checkedByRoot.forEach((root, checked) -> {
                    List<String> missed = variantsOf(root)
                            .filter(variant -> checked.stream().noneMatch(each -> each.isAssignableFrom(variant)))
                            .map(Class::getSimpleName)
                            .toList();
                    if (checked.size() > 1 && !missed.isEmpty() && !WITH_A_DEFAULT.contains(name)) {
                        gaps.add(name + " misses " + missed);
                    }
                });
            }
        }
        return gaps;
    }

    private static Class<?> rootOf(Class<?> type) {
        return Stream.of(type.getInterfaces())
                .filter(Class::isSealed)
                .findFirst()
                .<Class<?>>map(SealedTypesTest::rootOf)
                .orElse(type);
    }

    private static Stream<Class<?>> variantsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(SealedTypesTest::variantsOf)
                : Stream.of(type);
    }
}

package dev.wasl.testkit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.wasl.spi.Form;
import dev.wasl.spi.Text;
import java.net.URI;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.TestAbortedException;

/** Makes the suite's tests, each of which fails with one short line. */
final class Checks {
    private static final int MAX_MESSAGE_LENGTH = 400;

    private Checks() {}

    static DynamicTest check(String name, Executable check) {
        // Maven shows a dynamic test by its number, unless it has a source other than its factory method.
        return dynamicTest(name, URI.create("check:" + Form.escape(name)), () -> {
            try {
                check.execute();
            } catch (TestAbortedException skipped) {
                throw skipped;
            } catch (AssertionError | RuntimeException e) {
                String problem = (e instanceof AssertionError ? String.valueOf(e.getMessage()) : e.toString())
                        .strip()
                        .replaceAll("\\s+", " ");
                AssertionError failure = new AssertionError(Text.shorten(problem, MAX_MESSAGE_LENGTH), e);
                failure.setStackTrace(new StackTraceElement[0]);
                throw failure;
            }
        });
    }

    /** These checks if the plugin has the ability that they need, and otherwise none. */
    static Stream<DynamicTest> when(boolean applies, DynamicTest... checks) {
        return applies ? Stream.of(checks) : Stream.empty();
    }

    @SafeVarargs
    static Stream<DynamicTest> concat(Stream<DynamicTest>... groups) {
        return Stream.of(groups).flatMap(group -> group);
    }
}

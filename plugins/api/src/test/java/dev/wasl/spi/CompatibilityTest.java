package dev.wasl.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A plugin built against baseline.txt must still link: nothing there may go, and no new method may be required. */
class CompatibilityTest {
    private static final Path BASELINE = Path.of("baseline.txt");
    private static final Path CLASSES = Path.of("target", "classes");
    private static final String REQUIRES = " requires ";

    @Test
    void nothingBreaksAPluginBuiltOnTheBaseline() throws Exception {
        SortedSet<String> current = new TreeSet<>();
        try (Stream<Path> files = Files.walk(CLASSES, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                String name = CLASSES.relativize(file)
                        .toString()
                        .replaceAll("[/\\\\]", ".")
                        .replace(".class", "");
                current.addAll(signatures(Class.forName(name)));
            }
        }
        if (Boolean.getBoolean("moveBaseline")) {
            Files.write(BASELINE, current);
        }

        assertThat(breaks(Files.readAllLines(BASELINE), current))
                .as("changes that break plugins; to accept them, run: mvn -pl plugins/api test -DmoveBaseline")
                .isEmpty();
    }

    @Test
    void aChangedMethodOrANewRequiredOneIsABreak() {
        assertThat(breaksOfChanging(Changed.class)).singleElement().asString().contains("gone", "pay(long)");
        assertThat(breaksOfChanging(Demanding.class)).singleElement().asString().contains("new", "refund()");
    }

    @Test
    void aNewDefaultMethodIsNot() {
        assertThat(breaksOfChanging(Grown.class)).isEmpty();
    }

    private static List<String> breaksOfChanging(Class<?> changed) {
        return breaks(
                signatures(Original.class),
                signatures(changed).stream()
                        .map(line -> line.replace(changed.getSimpleName(), "Original"))
                        .toList());
    }

    private static List<String> breaks(Collection<String> baseline, Collection<String> current) {
        Set<String> knownTypes =
                baseline.stream().map(CompatibilityTest::typeOf).collect(Collectors.toSet());
        return Stream.concat(
                        baseline.stream()
                                .filter(line -> !line.contains(REQUIRES) && !current.contains(line))
                                .map(line -> "gone: " + line),
                        current.stream()
                                .filter(line -> line.contains(REQUIRES)
                                        && knownTypes.contains(typeOf(line))
                                        && !baseline.contains(line))
                                .map(line -> "new: " + line))
                .toList();
    }

    private static String typeOf(String line) {
        return line.substring(0, line.indexOf(' '));
    }

    private static List<String> signatures(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        // Written by hand, since toGenericString differs between JDKs.
        lines.add(" is " + (type.isSealed() ? "sealed " : "") + Modifier.toString(type.getModifiers()) + " "
                + Arrays.toString(type.getTypeParameters()));
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .map(Type::getTypeName)
                .forEach(parent -> lines.add(" extends " + parent));
        own(type, type.getConstructors()).forEach(each -> lines.add(" has " + each.toGenericString()));
        own(type, type.getFields()).forEach(each -> lines.add(" has " + each.toGenericString()));
        own(type, type.getMethods()).forEach(each -> lines.add(" has " + signature(each)));
        Arrays.stream(type.getMethods())
                .filter(each -> Modifier.isAbstract(each.getModifiers()))
                .forEach(each -> lines.add(REQUIRES + signature(each)));
        return lines.stream()
                .map(line ->
                        type.getName() + line.replace(type.getName() + ".", "").replace(" has public ", " has "))
                .map(line -> line.replace("dev.wasl.spi.", "").replace("java.lang.", ""))
                .toList();
    }

    private static String signature(Method method) {
        return method.toGenericString().replaceAll("\\b(abstract|default|synchronized) ", "");
    }

    private static <M extends Member> Stream<M> own(Class<?> type, M[] members) {
        return Arrays.stream(members).filter(member -> member.getDeclaringClass() == type && !member.isSynthetic());
    }

    public interface Original {
        void pay(long amount);
    }

    public interface Changed {
        default void pay(int amount) {}
    }

    public interface Demanding {
        void pay(long amount);

        void refund();
    }

    public interface Grown {
        default void pay(long amount) {}

        default void refund() {}
    }
}

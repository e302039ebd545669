package dev.wasl.server.fuzz;

import dev.wasl.server.rig.Rig;
import dev.wasl.spi.Provider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Every target by name, and Jazzer's way into one. */
public final class Targets {
    private static Target fuzzed;

    private Targets() {}

    /** @param scratch a file that they may write */
    static Map<String, Supplier<Target>> all(Path scratch) {
        Map<String, Supplier<Target>> all = new LinkedHashMap<>();
        for (Provider<?> provider : Rig.providers()) {
            if (provider.sendsNotices()) {
                all.put(provider.id() + "-notices", () -> new NoticeTarget<>(provider));
            }
            if (provider.connector().isPresent()) {
                all.put(provider.id() + "-link", () -> new LinkTarget<>(provider));
            } else {
                all.put(provider.id() + "-answers", () -> new AnswerTarget<>(provider));
            }
        }
        all.put("csv", () -> StatementTarget.csv(scratch));
        all.put("xlsx", () -> StatementTarget.xlsx(scratch));
        all.put("payouts", () -> StatementTarget.payouts(scratch));
        all.put("bank", () -> StatementTarget.bank(scratch));
        all.put("preview", () -> StatementTarget.preview(scratch));
        all.put("settings", SettingsTarget::new);
        all.put("contacts", ContactTarget::new);
        return all;
    }

    public static void fuzzerInitialize(String[] arguments) {
        fuzzed = all(Path.of("scratch")).get(arguments[0]).get();
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        fuzzed.take(input);
    }
}

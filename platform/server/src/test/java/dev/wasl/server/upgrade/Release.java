package dev.wasl.server.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.SettableClock;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.flywaydb.core.Flyway;
import org.postgresql.PGConnection;

/**
 * What the first release left behind; see {@code releases/1/README.md}.
 *
 * @param endpoint the id of the test's endpoint. An id is made from a URL, so it takes the place of the recorded one
 */
record Release(String endpoint) {
    /** The jobs that were left queued come due a second later. */
    static final Instant BEFORE_THE_QUEUED_JOBS = Instant.parse("2026-03-10T08:17:42Z");

    private static final String RECORDED_ENDPOINT = "195e95e0d514";
    private static final String MANIFEST = "manifest.json";

    static byte[] resource(String name) {
        try (InputStream in = requireNonNull(Release.class.getResourceAsStream(name), name)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each has a {@code path} and an {@code answer}; a repeated POST also has its {@code key} and {@code body}. */
    List<JsonNode> answers() {
        return lines("answers.jsonl");
    }

    Path writeBackup(Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : backup().entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    /** Leaves the database as the release's last host did: at the first schema, and with no restore on record. */
    void install(DatabaseAddress empty) throws IOException, SQLException {
        String user = empty.user().orElseThrow();
        String password = empty.password().orElseThrow().reveal();
        Flyway.configure()
                .dataSource(empty.url(), user, password)
                .schemas("wasl")
                .target("1")
                .load()
                .migrate();
        Map<String, String> tables = backup();
        JsonNode manifest = Reply.parse(tables.remove(MANIFEST).getBytes(UTF_8));
        try (Connection connection = DriverManager.getConnection(empty.url(), user, password)) {
            for (Map.Entry<String, String> table : tables.entrySet()) {
                connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy wasl." + table.getKey() + " from stdin", new StringReader(table.getValue()));
            }
        }
        manifest.get("sequences")
                .forEachEntry((name, value) ->
                        TestDatabase.query(empty, "select setval('wasl.%s', %s)".formatted(name, value)));
    }

    /** Has the gateway answer from the books that it had when the backup was taken, and returns them. */
    <S> Till replay(Provider<S> provider, FakeGateway<?> gateway, SettableClock clock) {
        List<JsonNode> steps = lines("gateways.jsonl").stream()
                .filter(step -> step.get("provider").asText().equals(provider.id()))
                .toList();
        Till till = new Till(
                clock,
                steps.get(0).get("sale").asLong(),
                gateway.section().get("base_url") + "/page/",
                (sale, cause) -> {});
        for (JsonNode step : steps) {
            if (step.has("at")) {
                clock.set(Instant.parse(step.get("at").asText()));
            }
            replay(step, till);
        }
        S settings = provider.settings(new Settings(gateway.section(), false));
        gateway.intercept(
                (request, unused) -> provider.simulator().orElseThrow().answer(settings, till, request));
        return till;
    }

    private static void replay(JsonNode step, Till till) {
        long sale = step.get("sale").asLong();
        long amount = step.path("amount").asLong();
        String status = step.path("status").asText();
        switch (step.get("step").asText()) {
            case "OPEN" -> {
                Map<String, String> details = new HashMap<>();
                step.get("details").forEachEntry((name, value) -> details.put(name, value.asText()));
                Instant expiry = Instant.parse(step.get("expires_at").asText());
                till.open(step.get("reference").asText(), Money.of(amount, "EGP"), expiry, null, details);
            }
            case "PAYMENT" -> till.attempt(sale, Transaction.Status.valueOf(status));
            case "REFUND" -> till.refund(sale, amount, step.path("request_id").textValue());
            case "DISPUTE" -> till.settle(till.dispute(sale, amount).orElseThrow(), Transaction.Status.valueOf(status));
            default -> till.close(sale, Sale.Status.valueOf(status));
        }
    }

    private Map<String, String> backup() throws IOException {
        Map<String, String> entries = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(resource("/releases/1/backup.zip")))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                entries.put(entry.getName(), text(zip.readAllBytes()));
            }
        }
        return entries;
    }

    private List<JsonNode> lines(String name) {
        return text(resource("/releases/1/" + name))
                .lines()
                .map(line -> Reply.parse(line.getBytes(UTF_8)))
                .toList();
    }

    private String text(byte[] recorded) {
        return new String(recorded, UTF_8).replace(RECORDED_ENDPOINT, endpoint);
    }
}

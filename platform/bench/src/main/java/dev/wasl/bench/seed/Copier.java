package dev.wasl.bench.seed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.bench.lab.Store;
import java.io.IOException;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jooq.impl.DSL;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Finds every row that belongs to the model payments, in whatever table, and writes the copies. */
final class Copier {
    /** Older copies have no raw body, as if a retention setting had removed it. Bodies would be half of all bytes. */
    private static final int COPIES_WITH_BODIES = 100_000;

    private static final Pattern ID = Pattern.compile(Stencil.ID);

    private record Row(String table, String text, Set<String> ids) {}

    private final Store store;
    private final Seed seed;
    private final Instant madeAt;
    private final Map<String, Function<Stencil.Copy, String>> computed;

    Copier(Store store, Seed seed, Instant madeAt) {
        this.store = store;
        this.seed = seed;
        this.madeAt = madeAt;
        long places = seed.count() * 16L;
        AtomicLong position = new AtomicLong(
                store.number("select setval('feed_positions', nextval('feed_positions') + ?)", places) - places);
        computed = Map.of(
                "feed.position", copy -> Long.toString(position.incrementAndGet()),
                "entries.wallet_position", copy -> Integer.toString(Seed.MODELS + copy.number() + 1),
                "entries.wallet_balances", copy -> "{\"EGP\":" + seed.total(Seed.MODELS + copy.number() + 1) + "}");
    }

    void copy(List<String> models) {
        List<String> tables = store.texts("select tablename from pg_tables where schemaname = 'wasl'");
        List<Row> rows = tables.stream().flatMap(table -> read(table).stream()).toList();
        List<List<String>> ids =
                models.stream().map(model -> idsOf(model, rows)).toList();
        ExecutorService writers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            tables.stream()
                    .map(table -> CompletableFuture.runAsync(() -> write(table, rows, ids), writers))
                    .toList()
                    .forEach(CompletableFuture::join);
            store.sql().execute("delete from saved_days");

        } finally {
            writers.shutdownNow();
        }
    }

    private List<Row> read(String table) {
        List<String> columns = store.texts(
                "select attname from pg_attribute where attrelid = ?::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum",
                table);
        StringWriter text = new StringWriter();
        withCopying(copying -> copying.copyOut("copy " + table + " to stdout", text));
        return text.toString().lines().map(line -> row(table, columns, line)).toList();
    }

    private Row row(String table, List<String> columns, String line) {
        String[] values = line.split("\t", -1);
        for (int i = 0; i < values.length; i++) {
            String column = table + "." + columns.get(i);
            if (computed.containsKey(column) && !values[i].equals("\\N")) {
                values[i] = Stencil.COMPUTED + column;
            }
        }
        Set<String> ids = ID.matcher(line).results().map(MatchResult::group).collect(Collectors.toSet());
        return new Row(table, String.join("\t", values) + "\n", ids);
    }

    /** All that can be reached from a payment's id through rows that share an id, oldest first. */
    private static List<String> idsOf(String payment, List<Row> rows) {
        Set<String> ids = new HashSet<>(Set.of(payment));
        for (int known = 0; known < ids.size(); ) {
            known = ids.size();
            rows.stream().filter(row -> !Collections.disjoint(row.ids(), ids)).forEach(row -> ids.addAll(row.ids()));
        }
        return ids.stream()
                .sorted(Comparator.comparing(id -> id.substring(id.indexOf('_'))))
                .toList();
    }

    private void write(String table, List<Row> rows, List<List<String>> models) {
        List<Row> own = rows.stream().filter(row -> row.table().equals(table)).toList();
        List<String> texts = models.stream()
                .map(ids -> own.stream()
                        .filter(row -> !Collections.disjoint(row.ids(), ids))
                        .map(Row::text)
                        .collect(Collectors.joining()))
                .toList();
        if (texts.stream().allMatch(String::isEmpty)) {
            return;
        }
        List<Stencil> stencils = IntStream.range(0, models.size())
                .mapToObj(model -> new Stencil(texts.get(model), models.get(model), madeAt, computed))
                .toList();
        int first = table.equals("notice_bodies") ? Math.max(0, seed.count() - COPIES_WITH_BODIES) : 0;
        withCopying(copying -> {
            CopyIn into = copying.copyIn("copy " + table + " from stdin");
            StringBuilder text = new StringBuilder();
            for (int number = first; number < seed.count(); number++) {
                stencils.get(number % stencils.size()).print(Stencil.Copy.of(seed, number), text);
                if (text.length() > 60_000 || number == seed.count() - 1) {
                    byte[] bytes = text.toString().getBytes(UTF_8);
                    into.writeToCopy(bytes, 0, bytes.length);
                    text.setLength(0);
                }
            }
            into.endCopy();
        });
        store.sql().execute("vacuum (analyze) " + table);
    }

    private interface Copying {
        void with(CopyManager copying) throws SQLException, IOException;
    }

    private void withCopying(Copying work) {
        try (Connection connection = store.connect()) {
            // As in a restore, old rows are not noted as late changes.
            DSL.using(connection).execute("set session_replication_role = replica");
            work.with(connection.unwrap(PGConnection.class).getCopyAPI());
        } catch (SQLException | IOException e) {
            throw new IllegalStateException("seeding failed: " + e.getMessage(), e);
        }
    }
}

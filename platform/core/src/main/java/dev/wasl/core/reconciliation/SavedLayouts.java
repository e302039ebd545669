package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.STATEMENT_LAYOUTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.records.StatementLayoutsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Hashes;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns that operators have chosen for files that no plugin describes. Each choice serves every file with that header. */
public record SavedLayouts(Database database, Clock clock) {
    /** The source of a bank's statements. No provider can have this id. */
    public static final String BANK = "/bank";

    private static final int MAX_KEPT = 20;

    /**
     * Its components are its stored form.
     *
     * @param header the cells of the header row
     * @param columns a header by the name of what its column holds
     * @param types the name of a type, or {@code ignore}, by the file's word for it
     */
    public record Layout(
            List<String> header,
            Map<String, String> columns,
            Map<String, String> types,
            @Nullable String currency,
            @Nullable String dateOrder,
            @Nullable String decimalMark) {}

    /** Newest first. */
    public List<Layout> of(String merchant, String source) {
        return database.read(sql -> sql.selectFrom(STATEMENT_LAYOUTS)
                .where(STATEMENT_LAYOUTS.MERCHANT.eq(merchant), STATEMENT_LAYOUTS.SOURCE.eq(source))
                .orderBy(STATEMENT_LAYOUTS.SAVED_AT.desc())
                .limit(MAX_KEPT)
                .fetch(row -> Codec.load(row.getLayout(), Layout.class)));
    }

    public void save(String merchant, String source, Layout layout) {
        StatementLayoutsRecord row = new StatementLayoutsRecord()
                .setMerchant(merchant)
                .setSource(source)
                .setHeader(Hashes.fingerprint(String.join("\n", layout.header())))
                .setLayout(Codec.store(layout))
                .setSavedAt(clock.instant());
        database.apply(writes ->
                writes.upsert(STATEMENT_LAYOUTS, List.of(row), STATEMENT_LAYOUTS.LAYOUT, STATEMENT_LAYOUTS.SAVED_AT));
    }
}

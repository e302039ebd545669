package dev.wasl.server.database;

import static dev.wasl.core.schema.Tables.WALLETS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.WalletsRecord;
import dev.wasl.server.config.DatabaseAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
class PipelineTest {
    @Test
    @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void statementsLargerThanTheSocketsBuffersDoNotWaitForEachOther() {
        List<WalletsRecord> wallets = IntStream.range(0, 20_000)
                .mapToObj(i -> new WalletsRecord().setMerchant("shop").setName(i + "w".repeat(1000)))
                .toList();

        List<WalletsRecord> inserted = new ArrayList<>();
        List<WalletsRecord> found = new ArrayList<>();

        try (Connections connections = Connections.connect(TestDatabase.fresh())) {
            connections.migrate();
            new Database(connections.pool())
                    .writeByKey(pipeline -> pipeline.read(
                                    KeyedQuery.insert(WALLETS, insert -> insert.onConflictDoNothing()),
                                    wallets,
                                    inserted::add)
                            .read(
                                    KeyedQuery.lock(
                                            WALLETS, Columns.<WalletsRecord>of(WALLETS, List.of(WALLETS.fields()))),
                                    wallets,
                                    found::add));
        }

        assertThat(inserted).isEqualTo(wallets);
        assertThat(found).isEqualTo(wallets);
    }

    @Test
    void aDeletePlannedOnAnEmptyTableReadsOnlyItsOwnRowsOfAFullOne() {
        DatabaseAddress address = TestDatabase.fresh();
        try (Connections connections = Connections.connect(address)) {
            connections.migrate();
            TestDatabase.query(address, "vacuum analyze wasl.wallets");
            Writes delete = new Writes();
            delete.delete(
                    WALLETS,
                    List.of(new WalletsRecord().setMerchant("shop").setName("w7")),
                    List.of(WALLETS.MERCHANT, WALLETS.NAME));

            long read = new Database(connections.pool()).writeByKey(pipeline -> {
                IntStream.range(0, 3).forEach(planning -> pipeline.write(delete).flush());
                pipeline.run("insert into wasl.wallets select 'shop', 'w' || i from generate_series(1, 1000) i")
                        .flush();
                pipeline.write(delete).flush();
                return pipeline.sql()
                        .fetchSingle("select pg_stat_get_xact_tuples_returned('wasl.wallets'::regclass)"
                                + " + pg_stat_get_xact_tuples_returned('wasl.wallets_pkey'::regclass)")
                        .get(0, Long.class);
            });

            assertThat(read).isLessThan(10);
            assertThat(TestDatabase.query(address, "select count(*) from wasl.wallets"))
                    .isEqualTo("999");
        }
    }
}

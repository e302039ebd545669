package dev.wasl.server.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.store.Writer;
import dev.wasl.server.rig.RigTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class WriterTest extends RigTest {
    private record Waiting(@Override String merchant, CompletableFuture<Boolean> gate) implements Write<Boolean> {
        @Override
        public Boolean apply(WriteTransaction transaction) {
            return gate.join();
        }
    }

    @Test
    void aMerchantsBurstNeitherDelaysAnothersWriteNorFillsItsQueue() {
        CompletableFuture<Boolean> beforeTheBurst = new CompletableFuture<>();
        CompletableFuture<Boolean> inTheBurst = new CompletableFuture<>();
        try (Writer writer = new Writer(rig.core().database(), rig.core().environment(), lane -> 0)) {
            try {
                List<CompletableFuture<Boolean>> flood = IntStream.range(0, 10_000)
                        .mapToObj(i -> writer.submit(new Waiting("flood", i < 32 ? beforeTheBurst : inTheBurst)))
                        .toList();
                assertThat(flood.get(flood.size() - 1)).isCompletedExceptionally();

                CompletableFuture<Boolean> other =
                        writer.submit(new Waiting("other", CompletableFuture.completedFuture(true)));
                beforeTheBurst.complete(true);

                assertThat(other).succeedsWithin(Duration.ofSeconds(10));
            } finally {
                beforeTheBurst.complete(true);
                inTheBurst.complete(true);
            }
        }
    }

    @Test
    void aCheckoutIsClaimedByTheTransactionThatCreatesItsPayment() {
        TestDatabase.query(rig.database(), """
                create table public.added_jobs as select kind, attempts from wasl.jobs limit 0;
                create function note_job() returns trigger language plpgsql as $$ begin
                    insert into public.added_jobs values (new.kind, new.attempts);
                    return null;
                end $$;
                create trigger noted after insert on wasl.jobs for each row execute function note_job()""");

        shop.create("stripe");

        assertThat(TestDatabase.query(
                        rig.database(),
                        "select string_agg(kind || ' ' || attempts, ', ' order by kind) from public.added_jobs"
                                + " where kind in ('OpenCheckout', 'Sweep')"))
                .isEqualTo("OpenCheckout 1, Sweep 0");
    }

    /** One column or index expression with the default would have all of its table analysed at twenty times the size. */
    @Test
    void everyColumnOfABusyTableHasASmallSample() {
        assertThat(TestDatabase.query(rig.database(), """
                with busy as (select distinct attrelid as id from pg_attribute join pg_class on oid = attrelid
                              where attstattarget = 5 and relkind = 'r')
                select count(distinct id) || ':' || coalesce(string_agg(attrelid::regclass || '.' || attname, ' '), '')
                from busy left join pg_attribute on attnum > 0 and not attisdropped and coalesce(attstattarget, -1) < 0
                    and (attrelid = id or (attrelid, 0) in (
                        select indexrelid, indkey[attnum - 1] from pg_index where indrelid = id))""")).isEqualTo("16:");
    }
}

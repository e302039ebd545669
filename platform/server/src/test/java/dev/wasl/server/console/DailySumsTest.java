package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.DailySums;
import dev.wasl.core.store.PaymentCounts;
import dev.wasl.core.store.Verifier;
import dev.wasl.core.support.TimeRange;
import dev.wasl.server.console.overview.Figures;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The database's clock decides which days are saved, so these payments are made three days before the real time. */
class DailySumsTest extends RigTest {
    @BeforeAll
    void goBack() {
        rig.clock().set(rig.clock().instant().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofHours(60)));
    }

    @Test
    void aSavedDayIsUsedUntilSomethingChangesItAndNeverAfter() {
        Shop own = rig.addShop();
        String paid = own.paid("paymob", "amount", 20_000);
        assertThat(figures(own)).isEqualTo("1 of 1 paid 20000, 0 back");
        assertThat(query(own, "select count(*) from wasl.saved_days")).isEqualTo("2");
        assertThat(query(own, "select count(*) from wasl.late_changes")).isEqualTo("0");

        String late = own.create("paymob", "amount", 5_000);
        assertThat(figures(own)).isEqualTo("1 of 2 paid 20000, 0 back");
        own.pay(late);
        assertThat(Verifier.verify(rig.core().database()).problems())
                .as("a stale day is no fault")
                .isEmpty();
        assertThat(figures(own)).isEqualTo("2 of 2 paid 25000, 0 back");
        own.refund(paid, null).expect(202);
        own.hearAll();
        assertThat(figures(own)).isEqualTo("2 of 2 paid 25000, 20000 back");

        query(own, "update wasl.ledger_days set amount = 1");
        query(own, "delete from wasl.payment_days");
        assertThat(figures(own)).isEqualTo("0 of 0 paid 1, 1 back");
        assertThat(Verifier.verify(rig.core().database()).problems())
                .anyMatch(problem -> problem.startsWith("ledger_days has"))
                .anyMatch(problem -> problem.startsWith("payment_days lacks"));
        query(own, "delete from wasl.saved_days");
        assertThat(figures(own)).isEqualTo("2 of 2 paid 25000, 20000 back");
    }

    @Test
    void aReadIsCurrentWhileAnotherHostSaves() throws SQLException {
        Shop own = rig.addShop();
        own.paid("paymob", "amount", 20_000);
        figures(own);
        own.paid("paymob", "amount", 5_000);

        try (Connection other = TestDatabase.connect(rig.database());
                Statement statement = other.createStatement()) {
            statement.execute("select pg_advisory_lock(hashtextextended('sums " + own.id() + "', 0))");

            assertThat(figures(own)).isEqualTo("2 of 2 paid 25000, 0 back");
            assertThat(query(own, "select count(*) from wasl.late_changes")).isNotEqualTo("0");
        }
    }

    @Test
    void aChangeIsNotLostToADayOfAnotherTimeZone() {
        Shop own = rig.addShop();
        PaymentCounts counts = rig.core().paymentCounts();
        List<TimeRange> tehran = today(ZoneId.of("Asia/Tehran")).ranges(1);
        assertThat(counts.on(own.id(), tehran)).isEmpty();

        own.paid("paymob");
        figures(own);

        assertThat(counts.on(own.id(), tehran))
                .singleElement()
                .extracting(PaymentCounts.Count::paid)
                .isEqualTo(1L);
    }

    @Test
    void aDayThatMayStillChangeIsNotSavedNorKeptAfterTheClockIsSetBack() {
        Shop own = rig.addShop();
        Instant end = Instant.now().minus(Duration.ofMinutes(90));
        rig.core().paymentCounts().on(own.id(), List.of(new TimeRange(end.minus(Duration.ofDays(1)), end)));
        assertThat(query(own, "select count(*) from wasl.saved_days")).isEqualTo("0");

        figures(own);
        query(own, "update wasl.saved_days set ends_at = now()");
        DailySums.forgetUnsettledDays(rig.core().database());
        assertThat(query(own, "select count(*) from wasl.saved_days")).isEqualTo("0");
    }

    private String figures(Shop own) {
        Merchant merchant =
                rig.core().environment().merchants().get().merchant(own.id()).orElseThrow();
        MerchantDay day = today(merchant.zone());
        List<DailyReport.Row> money =
                rig.core().dailyReports().of(merchant, day.date()).data();
        Figures.Success success = new Figures(
                        List.of(), rig.core().paymentCounts().on(own.id(), day.ranges(1)))
                .success(Currency.getInstance("EGP"));
        return "%d of %d paid %d, %d back"
                .formatted(
                        success.paid(),
                        success.started(),
                        money.stream().mapToLong(DailyReport.Row::gross).sum(),
                        money.stream().mapToLong(DailyReport.Row::refunds).sum());
    }

    private MerchantDay today(ZoneId zone) {
        return new MerchantDay(LocalDate.ofInstant(rig.clock().instant(), zone), zone);
    }

    private String query(Shop own, String sql) {
        return TestDatabase.query(rig.database(), sql + " where merchant = '" + own.id() + "'");
    }
}

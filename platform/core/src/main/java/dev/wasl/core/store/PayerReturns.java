package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.PAYER_RETURNS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.PayerReturnsRecord;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Each payment's latest return from its gateway. It is in the database, so that every host tells the payer the same. */
public record PayerReturns(Database database) {
    /** Each hint costs a call, and anyone with the link can send more. */
    private static final int MAX_HINTS = 3;

    /**
     * @param number counts the payment's returns
     * @param answered whether the gateway has answered an inquiry that began after it
     * @param hints the transactions that the unanswered returns named, newest first
     */
    public record Return(long number, Instant at, boolean answered, List<String> hints) {}

    public void add(String merchant, PaymentId payment, @Nullable String hint, Instant now) {
        Field<String[]> hints = hint == null
                ? PAYER_RETURNS.HINTS
                : DSL.field(
                        "(array_prepend({0}, array_remove({1}, {0})))[1:{2}]",
                        String[].class,
                        DSL.cast(hint, PAYER_RETURNS.MERCHANT.getDataType()),
                        PAYER_RETURNS.HINTS,
                        DSL.inline(MAX_HINTS));
        database.write(sql -> sql.insertInto(PAYER_RETURNS)
                .set(new PayerReturnsRecord()
                        .setMerchant(merchant)
                        .setPaymentId(payment.value())
                        .setNumber(1L)
                        .setReturnedAt(now)
                        .setAnswered(false)
                        .setHints(Stream.ofNullable(hint).toArray(String[]::new)))
                .onConflict(PAYER_RETURNS.MERCHANT, PAYER_RETURNS.PAYMENT_ID)
                .doUpdate()
                .set(PAYER_RETURNS.NUMBER, PAYER_RETURNS.NUMBER.plus(1))
                .set(PAYER_RETURNS.RETURNED_AT, now)
                .set(PAYER_RETURNS.ANSWERED, false)
                .set(PAYER_RETURNS.HINTS, hints)
                .execute());
    }

    /** It does nothing if the payer has come back again since. */
    public void markAnswered(String merchant, PaymentId payment, Return asked) {
        database.write(sql -> sql.update(PAYER_RETURNS)
                .set(PAYER_RETURNS.ANSWERED, true)
                .set(PAYER_RETURNS.HINTS, new String[0])
                .where(of(merchant, payment), PAYER_RETURNS.NUMBER.eq(asked.number()))
                .execute());
    }

    public Optional<Return> latest(String merchant, PaymentId payment) {
        return find(of(merchant, payment));
    }

    /** For the payment whose page has this token. */
    public Optional<Return> latest(String token) {
        return find(DSL.row(PAYER_RETURNS.MERCHANT, PAYER_RETURNS.PAYMENT_ID)
                .in(DSL.select(PAYMENT_DETAILS.MERCHANT, PAYMENT_DETAILS.PAYMENT_ID)
                        .from(PAYMENT_DETAILS)
                        .where(PAYMENT_DETAILS.TOKEN.eq(token))));
    }

    private Optional<Return> find(Condition which) {
        return database.read(sql -> sql.fetchOptional(PAYER_RETURNS, which))
                .map(row ->
                        new Return(row.getNumber(), row.getReturnedAt(), row.getAnswered(), List.of(row.getHints())));
    }

    private static Condition of(String merchant, PaymentId payment) {
        return PAYER_RETURNS.MERCHANT.eq(merchant).and(PAYER_RETURNS.PAYMENT_ID.eq(payment.value()));
    }
}

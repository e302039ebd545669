package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.CHARGE_ALIASES;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_LINES;

import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.ChargeAliasesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.Statements;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;

/**
 * Gives a statement's lines the ids under which Wasl keeps their charges. An alias is learned from the gateway when a
 * file first uses it, so it costs a payment nothing and works for a charge of any age.
 */
record ChargeAliases(RunLease lease, GatewayCalls calls) {
    /** The ids that may stand for another: the plugin's aliases, and Wasl's references. */
    static Set<String> among(GatewayAccount<?> account, List<Reports.Line> lines) {
        return account.withTimeout(() -> {
            Optional<? extends Statements<?>> plugin = account.provider().statements();
            return lines.stream()
                    .filter(line -> line.kind().hasCharge())
                    .map(Reports.Line::charge)
                    .filter(id -> CheckoutKey.isWaslReference(id)
                            || (plugin.isPresent() && plugin.get().isAlias(id)))
                    .collect(Collectors.toSet());
        });
    }

    /** After a failure, the next turn goes on from the same page. */
    Outcome<Boolean> resolve() {
        replaceReferences();
        replaceAliases();
        if (!lease.database().read(sql -> sql.fetchExists(RECONCILIATION_LINES, unresolved()))) {
            return new Outcome.Done<>(true);
        }
        return GatewaySource.eachPage(
                        lease.run().getNextPage(),
                        cursor -> calls.aliases(lease.account(), lease.period().request(cursor))
                                .map(this::store))
                .map(done -> {
                    replaceAliases();
                    return true;
                });
    }

    private Optional<String> store(Statements.Aliases page) {
        Writes writes = new Writes();
        writes.insertNew(
                CHARGE_ALIASES,
                page.charges().entrySet().stream()
                        .map(alias -> new ChargeAliasesRecord()
                                .setMerchant(lease.merchant())
                                .setAccountId(lease.account().id())
                                .setAlias(Excerpt.of(alias.getKey()))
                                .setTransactionId(Excerpt.of(alias.getValue())))
                        .toList());
        lease.commit(run -> run.set(RECONCILIATIONS.NEXT_PAGE, page.next()), writes::execute);
        return Optional.ofNullable(page.next());
    }

    private void replaceAliases() {
        replaceBy(DSL.select(CHARGE_ALIASES.TRANSACTION_ID)
                .from(CHARGE_ALIASES)
                .where(
                        CHARGE_ALIASES.ALIAS.eq(RECONCILIATION_LINES.CHARGE),
                        CHARGE_ALIASES.MERCHANT.eq(lease.merchant()),
                        CHARGE_ALIASES.ACCOUNT_ID.eq(lease.account().id())));
    }

    /** A checkout's reference stands for the charge of it that paid the order. */
    private void replaceReferences() {
        replaceBy(DSL.select(CHARGES.TRANSACTION_ID)
                .from(PAYMENT_REFERENCES)
                .join(PAYMENTS)
                .on(PAYMENTS.MERCHANT.eq(PAYMENT_REFERENCES.MERCHANT), PAYMENTS.ID.eq(PAYMENT_REFERENCES.PAYMENT_ID))
                .join(CHARGES)
                .on(
                        CHARGES.ORDER_ID.eq(PAYMENTS.ORDER_ID),
                        CHARGES.MERCHANT.eq(PAYMENTS.MERCHANT),
                        CHARGES.STATE.eq(DSL.inline(EnumNames.of(Charge.State.APPLIED))),
                        CHARGES.PAYMENT_ID.eq(PAYMENTS.ID))
                .where(
                        PAYMENT_REFERENCES.REFERENCE.eq(RECONCILIATION_LINES.CHARGE),
                        PAYMENT_REFERENCES.ACCOUNT_ID.eq(lease.account().id()),
                        PAYMENT_REFERENCES.MERCHANT.eq(lease.merchant())));
    }

    private void replaceBy(Select<Record1<String>> charge) {
        lease.database()
                .write(sql -> sql.update(RECONCILIATION_LINES)
                        .set(RECONCILIATION_LINES.CHARGE, charge)
                        .setNull(RECONCILIATION_LINES.ALIAS)
                        .where(unresolved(), DSL.field(charge).isNotNull())
                        .execute());
    }

    private Condition unresolved() {
        return RunLines.of(lease.merchant(), lease.id()).and(RECONCILIATION_LINES.ALIAS.isTrue());
    }
}

package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The merchants that a partner's report must sum. Most of thousands are idle on any day, and cost one index probe each. */
public record ActiveMerchants(Database database, Supplier<Merchants> merchants) {
    /**
     * By id, those with an entry on these days in any time zone. A page holds no more days, over all its merchants, than
     * one merchant's longest summary.
     */
    public Page<Merchant> ofPartner(String partner, LocalDate from, LocalDate to, Page.Request asked) {
        Page.Request page = new Page.Request(
                asked.after(), Math.min(asked.limit(), Summaries.MAX_DAYS / Summaries.countDays(from, to)));
        Table<?> anyEntry = DSL.selectOne()
                .from(ENTRIES)
                .where(
                        ENTRIES.MERCHANT.eq(STORED_MERCHANTS.ID),
                        ENTRIES.OCCURRED_AT.ge(new MerchantDay(from, ZoneOffset.MAX).start()),
                        ENTRIES.OCCURRED_AT.lt(new MerchantDay(to, ZoneOffset.MIN).end()))
                // With an order, the planner cannot take a table scan for the quicker way to a first row.
                .orderBy(ENTRIES.OCCURRED_AT)
                .limit(DSL.inline(1))
                .asTable("any_entry");
        List<String> ids = database.read(sql -> sql.select(STORED_MERCHANTS.ID)
                .from(STORED_MERCHANTS, DSL.lateral(anyEntry))
                .where(STORED_MERCHANTS.PARTNER.eq(partner), page.after(STORED_MERCHANTS.ID))
                .orderBy(STORED_MERCHANTS.ID)
                .limit(page.toFetch())
                .fetch(STORED_MERCHANTS.ID));
        return page.page(ids, id -> id)
                .map(id -> merchants
                        .get()
                        .merchant(id)
                        .orElseThrow(() -> new Rejection(
                                Rejection.Code.OVERLOADED,
                                "this host has not yet loaded the merchant " + id + "; try again")));
    }
}

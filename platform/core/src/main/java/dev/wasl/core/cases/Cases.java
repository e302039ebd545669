package dev.wasl.core.cases;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Conditions;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseCommands;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.store.CaseFormat;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

public record Cases(Database database, OrderReader orderReader, Writer writer, Environment environment) {

    public Page<CaseView> list(String merchant, @Nullable String status, @Nullable String kind, Page.Request page) {
        return list(CASES.MERCHANT.eq(merchant), status, kind, page);
    }

    public Page<CaseView> ofPartner(String partner, @Nullable String status, @Nullable String kind, Page.Request page) {
        return list(
                CASES.MERCHANT.in(DSL.select(STORED_MERCHANTS.ID)
                        .from(STORED_MERCHANTS)
                        .where(STORED_MERCHANTS.PARTNER.eq(partner))),
                status,
                kind,
                page);
    }

    private Page<CaseView> list(Condition whose, @Nullable String status, @Nullable String kind, Page.Request page) {
        if (status != null && !status.equals("open") && !status.equals("resolved")) {
            throw new InvalidField("status", "must be open or resolved");
        }
        Condition ofKind = kind == null
                ? DSL.noCondition()
                : CASES.KIND.eq(EnumNames.of(EnumNames.parse(Case.Kind.class, "kind", kind)));
        Condition ofStatus = status == null ? DSL.noCondition() : CASES.STATUS.eq(DSL.inline(status));
        return page(DSL.and(whose, ofStatus, ofKind), Sort.OLDEST, page);
    }

    public Page<CaseView> newest(List<String> merchants, boolean open, Page.Request page) {
        return page(
                Conditions.among(CASES.MERCHANT, merchants).and(CASES.STATUS.eq(open ? "open" : "resolved")),
                Sort.NEWEST,
                page);
    }

    private Page<CaseView> page(Condition wanted, Sort sort, Page.Request page) {
        return database.read(sql -> page.fetch(sql.selectFrom(CASES).where(wanted), CASES.ID, sort))
                .map(Cases::view);
    }

    /** Those in its order's history, and those that reconciliation or a notice opened. */
    public List<CaseView> openOf(String merchant, PaymentId payment) {
        return database.read(sql -> sql.selectFrom(CASES)
                .where(
                        CASES.MERCHANT.eq(merchant),
                        CASES.STATUS.eq(DSL.inline("open")),
                        DSL.condition("{0} ->> 'payment' = {1}", CASES.DATA, DSL.val(payment.value())))
                .fetch()
                .sortAsc(CASES.ID)
                .map(Cases::view));
    }

    /** The open case of a kind that belongs to no order, about an account or an endpoint. */
    public Optional<CaseView> openAbout(String merchant, Case.Kind kind, String subject) {
        return database.read(sql -> sql.fetchOptional(
                        CASES,
                        CASES.MERCHANT.eq(merchant),
                        CASES.STATUS.eq("open"),
                        CASES.TOPIC.eq(NewCase.topic(kind, subject))))
                .map(Cases::view);
    }

    /** Stops counting at {@code most}. */
    public int countOpen(String merchant, int most) {
        return database.read(sql -> sql.fetchCount(DSL.selectOne()
                .from(CASES)
                .where(CASES.MERCHANT.eq(merchant), CASES.STATUS.eq("open"))
                .limit(most)));
    }

    /** Of all merchants together. */
    public Map<String, Integer> openByKind() {
        return database.read(sql -> sql.select(CASES.KIND, DSL.count())
                .from(CASES)
                .where(CASES.STATUS.eq("open"))
                .groupBy(CASES.KIND)
                .fetchMap(CASES.KIND, DSL.count()));
    }

    public CaseView get(String merchant, CaseId id) {
        return view(row(merchant, id));
    }

    public Message messageOf(String merchant, CaseId id) {
        return CaseFormat.read(row(merchant, id).getData()).message();
    }

    private CasesRecord row(String merchant, CaseId id) {
        return database.read(sql -> sql.fetchOptional(CASES, CASES.MERCHANT.eq(merchant), CASES.ID.eq(id.value())))
                .orElseThrow(() -> Rejection.notFound("case"));
    }

    private static CaseView view(CasesRecord row) {
        return CaseView.of(row.getMerchant(), CaseFormat.read(row.getData()), row.getOccurrences());
    }

    /** The amount is what {@code record_refund} books, or what a refund must come to. */
    public CompletableFuture<Supplier<CaseView>> resolve(
            String merchant,
            CaseId id,
            @Nullable String action,
            @Nullable String note,
            @Nullable Long amount,
            Caller caller) {
        Order order = orderReader.ofCase(merchant, id).order();
        Case.Resolution resolution = new Case.Resolution(
                environment.ids().next("act"),
                offered(order.supportCase(id), Fields.required("action", action)),
                caller.actor(),
                requireNonNullElse(Fields.text("note", note, 2000), ""),
                environment.now());
        CompletableFuture<Receipt> resolved = order.payments().isEmpty()
                ? writer.submit(new ResolveStandaloneCase(merchant, id, resolution, caller))
                : writer.submit(order, new CaseCommands.Resolve(id, resolution, amount), caller);
        return resolved.thenApply(receipt -> () ->
                CaseView.of(merchant, orderReader.ofCase(merchant, id).order().supportCase(id), null));
    }

    /** A case's actions never change, so this needs no lock. */
    private static Case.Action offered(Case supportCase, String action) {
        return supportCase.actions().stream()
                .filter(each -> EnumNames.of(each).equals(action))
                .findFirst()
                .orElseThrow(() -> new InvalidField(
                        "action",
                        "must be one of "
                                + supportCase.actions().stream()
                                        .map(EnumNames::of)
                                        .toList()));
    }
}

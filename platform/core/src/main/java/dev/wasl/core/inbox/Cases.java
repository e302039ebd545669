package dev.wasl.core.inbox;

import static dev.wasl.core.schema.Tables.CASES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.cases.Case;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Answer;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Fields;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.rules.Command;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.CaseView;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Result;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.InvalidField;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

public final class Cases {
    private final Database database;
    private final Stories stories;
    private final Writer writer;
    private final Context context;

    public Cases(Database database, Stories stories, Writer writer, Context context) {
        this.database = database;
        this.stories = stories;
        this.writer = writer;
        this.context = context;
    }

    public Page<CaseView> list(String merchant, @Nullable String status, @Nullable String kind, Page.Request page) {
        if (status != null && !status.equals("open") && !status.equals("resolved")) {
            throw new InvalidField("status", "must be open or resolved");
        }
        Condition ofKind =
                kind == null ? DSL.noCondition() : CASES.KIND.eq(Names.of(Names.parse(Case.Kind.class, "kind", kind)));
        List<CaseView> cases = database.read(sql -> sql.selectFrom(CASES)
                .where(
                        CASES.MERCHANT.eq(merchant),
                        status == null ? DSL.noCondition() : CASES.STATUS.eq(status),
                        ofKind,
                        page.after(CASES.ID))
                .orderBy(CASES.ID)
                .limit(page.toFetch())
                .fetch(Cases::view));
        return page.page(cases, CaseView::id);
    }

    public Page<CaseView> newest(String merchant, boolean open, Page.Request page) {
        List<CaseView> cases = database.read(sql -> sql.selectFrom(CASES)
                .where(
                        CASES.MERCHANT.eq(merchant),
                        CASES.STATUS.eq(open ? "open" : "resolved"),
                        page.olderThan(CASES.ID))
                .orderBy(CASES.ID.desc())
                .limit(page.toFetch())
                .fetch(Cases::view));
        return page.page(cases, CaseView::id);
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

    public CaseView get(String merchant, String id) {
        return database.read(sql -> sql.fetchOptional(CASES, CASES.MERCHANT.eq(merchant), CASES.ID.eq(id)))
                .map(Cases::view)
                .orElseThrow(() -> Refusal.notFound("case"));
    }

    public static CaseView view(CasesRecord row) {
        return CaseView.of(Codec.load(row.getData(), Case.class), row.getOccurrences());
    }

    /** The amount is for {@code record_refund}. */
    public CompletableFuture<Answer<CaseView>> resolve(
            String merchant,
            String id,
            @Nullable String action,
            @Nullable String note,
            @Nullable Long amount,
            Caller caller) {
        Order order = stories.ofCase(merchant, id).order();
        Case.Resolution resolution = new Case.Resolution(
                context.ids().next("act"),
                offered(order.matter(id), Fields.required("action", action)),
                caller.actor(),
                requireNonNullElse(Fields.text("note", note, 2000), ""),
                context.now());
        CompletableFuture<Result.Receipt> resolved = order.payments().isEmpty()
                ? writer.close(merchant, id, resolution, caller)
                : writer.command(order, new Command.Resolve(id, resolution, amount), caller);
        return resolved.thenApply(receipt -> () -> CaseView.of(receipt.order().matter(id), null));
    }

    /** A case's actions never change, so this needs no lock. */
    private static Case.Action offered(Case matter, String action) {
        return matter.actions().stream()
                .filter(each -> Names.of(each).equals(action))
                .findFirst()
                .orElseThrow(() -> new InvalidField(
                        "action",
                        "must be one of "
                                + matter.actions().stream().map(Names::of).toList()));
    }
}

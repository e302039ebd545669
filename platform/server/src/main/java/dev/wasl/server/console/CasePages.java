package dev.wasl.server.console;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Case;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.web.Problem;
import java.util.Currency;

public record CasePages(Cases cases, OrderReader orders) {
    public void addTo(ConsoleRouter router) {
        router.page("/cases", this::list);
        router.acrossMerchants().page("/cases", this::list);
        router.page("/cases/{id}", this::show);
        router.action("/cases/{id}", Role.ACCOUNTANT, this::resolve, this::show);
    }

    /** The text that says what an action will do. Some mean another thing for each kind of case. */
    public static String consequence(ConsoleView view, Case.Kind kind, Case.Action action) {
        String general = "effect." + EnumNames.of(action);
        String particular = general + "." + EnumNames.of(kind);
        return view.text(view.messages().has(particular) ? particular : general);
    }

    private void list(ConsoleRequest request) {
        boolean open = !request.text("status").equals("resolved");
        request.render(
                "cases/list",
                "open",
                open,
                "page",
                cases.newest(request.merchantIds(), open, request.page()).map(each -> CaseRow.of(each, orders)));
    }

    private void show(ConsoleRequest request) {
        request.render(
                "cases/page",
                "row",
                CaseRow.of(cases.get(request.merchantId(), request.caseId()), orders),
                "summary",
                new Translator(request.messages()).of(cases.messageOf(request.merchantId(), request.caseId())));
    }

    private void resolve(ConsoleRequest request) {
        CaseView supportCase = cases.get(request.merchantId(), request.caseId());
        String action = request.text("action");
        Currency currency = supportCase.currency();
        if (TypedText.trimmed(request.text("note")).isEmpty()) {
            throw new Problem(422, "no_note", "");
        }
        Long amount = currency != null && action.equals(EnumNames.of(Case.Action.RECORD_REFUND))
                ? Long.valueOf(request.amount(currency))
                : request.given("shown")
                        .filter(minor -> minor.matches("\\d{1,12}"))
                        .map(Long::valueOf)
                        .orElse(null);
        Batcher.await(cases.resolve(
                request.merchantId(),
                request.caseId(),
                action,
                request.text("note"),
                amount,
                request.caller("action", "note", "amount")));
        request.record(Activity.Action.RESOLVE, supportCase.id(), action + " " + request.text("note"));
        request.finish("/cases/" + supportCase.id(), Activity.Action.RESOLVE);
    }
}

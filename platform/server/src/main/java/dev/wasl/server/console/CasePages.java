package dev.wasl.server.console;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.Operator.Role;
import java.util.Currency;
import java.util.List;
import java.util.Optional;

public record CasePages(Cases cases, PaymentQueries payments) {
    public void addTo(ConsoleRouter router) {
        router.page("/cases", this::list);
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
                "cases/list", "open", open, "page", cases.newest(List.of(request.merchantId()), open, request.page()));
    }

    private void show(ConsoleRequest request) {
        CaseView supportCase = cases.get(request.merchantId(), request.caseId());
        request.render(
                "cases/page",
                "supportCase",
                supportCase,
                "payment",
                Optional.ofNullable(supportCase.payment())
                        .map(id -> payments.payment(request.merchantId(), new PaymentId(id))));
    }

    private void resolve(ConsoleRequest request) {
        CaseView supportCase = cases.get(request.merchantId(), request.caseId());
        String action = request.text("action");
        Currency currency = supportCase.currency();
        Long amount = currency != null && action.equals(EnumNames.of(Case.Action.RECORD_REFUND))
                ? request.amount(currency)
                : null;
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

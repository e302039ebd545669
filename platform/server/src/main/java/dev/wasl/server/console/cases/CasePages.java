package dev.wasl.server.console.cases;

import dev.wasl.core.Core;
import dev.wasl.core.cases.CaseView;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.web.ConsoleRequest;
import dev.wasl.server.console.web.ConsoleRouter;
import dev.wasl.server.console.web.ConsoleView;
import java.util.Currency;
import java.util.Optional;

public record CasePages(Core core) {
    public void addTo(ConsoleRouter router) {
        router.page("/cases", this::list);
        router.page("/cases/{id}", this::show);
        router.action("/cases/{id}", Role.ACCOUNTANT, this::resolve, this::show);
    }

    /** The text that says what an action will do. Some mean another thing for each kind of case. */
    public static String consequence(ConsoleView view, Case.Kind kind, Case.Action action) {
        String general = "effect." + EnumNames.of(action);
        String particular = general + "." + EnumNames.of(kind);
        return view.say(view.words().has(particular) ? particular : general);
    }

    private void list(ConsoleRequest request) {
        boolean open = !request.text("status").equals("resolved");
        request.render(
                "cases/list", "open", open, "page", core.cases().newest(request.merchantId(), open, request.page()));
    }

    private void show(ConsoleRequest request) {
        CaseView supportCase = core.cases().get(request.merchantId(), new CaseId(request.id()));
        request.render(
                "cases/page",
                "supportCase",
                supportCase,
                "payment",
                Optional.ofNullable(supportCase.payment())
                        .map(id -> core.paymentQueries().payment(request.merchantId(), new PaymentId(id))));
    }

    private void resolve(ConsoleRequest request) {
        CaseView supportCase = core.cases().get(request.merchantId(), new CaseId(request.id()));
        String action = request.text("action");
        Currency currency = supportCase.currency();
        Long amount = currency != null && action.equals(EnumNames.of(Case.Action.RECORD_REFUND))
                ? request.amount(currency)
                : null;
        Batcher.await(core.cases()
                .resolve(
                        request.merchantId(),
                        new CaseId(supportCase.id()),
                        action,
                        request.text("note"),
                        amount,
                        request.caller("action", "note", "amount")));
        request.record(Activity.Action.RESOLVE, supportCase.id(), action + " " + request.text("note"));
        request.finish("/cases/" + supportCase.id(), Activity.Action.RESOLVE);
    }
}

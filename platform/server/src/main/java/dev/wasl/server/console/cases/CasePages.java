package dev.wasl.server.console.cases;

import dev.wasl.core.Core;
import dev.wasl.core.cases.Case;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.view.CaseView;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Screen;
import dev.wasl.server.console.desk.Visit;
import java.util.Currency;
import java.util.Optional;

public record CasePages(Core core) {
    public void addTo(Desk desk) {
        desk.page("/cases", this::list);
        desk.page("/cases/{id}", this::show);
        desk.action("/cases/{id}", Role.ACCOUNTANT, this::resolve, this::show);
    }

    /** The text that says what an action will do. Some mean another thing for each kind of case. */
    public static String consequence(Screen screen, Case.Kind kind, Case.Action action) {
        String general = "effect." + Names.of(action);
        String particular = general + "." + Names.of(kind);
        return screen.say(screen.words().has(particular) ? particular : general);
    }

    private void list(Visit visit) {
        boolean open = !visit.text("status").equals("resolved");
        visit.render("cases/list", "open", open, "page", core.cases().newest(visit.merchantId(), open, visit.page()));
    }

    private void show(Visit visit) {
        CaseView matter = core.cases().get(visit.merchantId(), visit.id());
        visit.render(
                "cases/page",
                "matter",
                matter,
                "payment",
                Optional.ofNullable(matter.payment())
                        .map(id -> core.paymentQueries().payment(visit.merchantId(), id)));
    }

    private void resolve(Visit visit) {
        CaseView matter = core.cases().get(visit.merchantId(), visit.id());
        String action = visit.text("action");
        Currency currency = matter.currency();
        Long amount =
                currency != null && action.equals(Names.of(Case.Action.RECORD_REFUND)) ? visit.amount(currency) : null;
        Batcher.await(core.cases()
                .resolve(
                        visit.merchantId(),
                        matter.id(),
                        action,
                        visit.text("note"),
                        amount,
                        visit.caller("action", "note", "amount")));
        visit.record(Activity.Action.RESOLVE, matter.id(), action + " " + visit.text("note"));
        visit.finish("/cases/" + matter.id(), Activity.Action.RESOLVE);
    }
}

@import dev.wasl.core.domain.Order
@import dev.wasl.core.payments.OrderView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.MarkPaidPage
@import dev.wasl.spi.Money
@param ConsoleView view
@param OrderView order
!{String today = view.request().today().toString();}
@template.console.part.frame(view = view, section = "payments", title = view.text("mark_paid.title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.text("mark_paid.title")}</h1>
  <p class="muted">${view.text("mark_paid.effect")}</p>
  @if(order.status() == Order.Status.CANCELLED || order.status() == Order.Status.EXPIRED)
    <p class="note warn">${view.text("mark_paid.closed")}</p>
  @endif
  <dl class="facts summary">
    @template.console.part.fact(label = view.text("order"), value = order.order())
    @template.console.part.fact(label = view.text("payment.description"), value = order.description())
    @template.console.part.fact(label = view.text("amount"), value = view.money(order.amount(), order.currency()))
  </dl>
  @template.console.part.guard(view = view)
  <input type="hidden" name="amount" value="${new Money(order.amount(), order.currency()).major().toPlainString()}">
  <label>${view.text("payment.method")}
    <select name="method">
      @for(String method : MarkPaidPage.METHODS)
        <option value="${method}" selected="${method.equals(view.value("method"))}">${view.name("method", method)}</option>
      @endfor
    </select>
  </label>
  <label>${view.text("payment.paid_at")}<input type="date" name="date" required max="${today}" value="${view.value("date", today)}"></label>
  <label>${view.text("mark_paid.note")}<input name="note" dir="auto" maxlength="500" autocomplete="off" value="${view.value("note")}"></label>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("mark_paid.confirm")}</button>
    <a class="button" href="${view.link("/payments", "q", order.order())}">${view.text("back")}</a>
  </div>
</form>
`)

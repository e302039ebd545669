@import dev.wasl.core.domain.Payment
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.core.support.EnumNames
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param Page<PaymentView> page
!{boolean byPayment = view.value("by").equals("paid");}
@template.console.part.frame(view = view, section = "payments", title = view.text("payments"), body = @`
<div class="heading">
  <h1>${view.value("q").isBlank() ? view.text("payments") : view.text("payments.matching", view.value("q"))}</h1>
</div>
<form class="filters">
  <input type="hidden" name="q" value="${view.value("q")}">
  <label>${view.text("status")}
    <select name="status">
      <option value="">${view.text("all")}</option>
      @for(Payment.Status status : Payment.Status.values())
        <option value="${EnumNames.of(status)}" selected="${EnumNames.of(status).equals(view.value("status"))}">${view.name("status", status)}</option>
      @endfor
      <option value="disputed" selected="${view.value("status").equals("disputed")}">${view.text("status.disputed")}</option>
    </select>
  </label>
  @template.console.part.providers(view = view, optional = true, others = List.of("wallet", "outside"))
  <label>${view.text("payments.by")}
    <select name="by">
      <option value="created">${view.text("payments.by.created")}</option>
      <option value="paid" selected="${byPayment}">${view.text("payments.by.paid")}</option>
    </select>
  </label>
  <label>${view.text("from")}<input type="date" name="from" value="${view.value("from")}"></label>
  <label>${view.text("to")}<input type="date" name="to" value="${view.value("to")}"></label>
  <button class="button">${view.text("filter")}</button>
  @template.console.part.download(view = view, path = "/payments.csv")
</form>
<section class="card">
    @template.console.payment.table(view = view, merchant = view.merchant().id(), payments = page.data(), byPayment = byPayment)
  @template.console.part.pager(view = view, page = page, empty = "payments.none")
</section>
`)

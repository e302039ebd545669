@import dev.wasl.core.order.Payment
@import dev.wasl.core.request.Page
@import dev.wasl.core.text.Names
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Page<PaymentView> page
@template.console.part.frame(screen = screen, section = "payments", title = screen.say("payments"), body = @`
<div class="heading">
  <h1>${screen.value("q").isBlank() ? screen.say("payments") : screen.say("payments.matching", screen.value("q"))}</h1>
  @if(screen.mayMoveMoney())<a class="button" id="export" href="${screen.link("/payments.csv")}${screen.with("after", "")}">${screen.say("export")}</a>@endif
</div>
<form class="filters">
  <input type="hidden" name="q" value="${screen.value("q")}">
  <label>${screen.say("status")}
    <select name="status">
      <option value="">${screen.say("all")}</option>
      @for(Payment.Status status : Payment.Status.values())
        <option value="${Names.of(status)}" selected="${Names.of(status).equals(screen.value("status"))}">${screen.name("status", status)}</option>
      @endfor
    </select>
  </label>
  <label>${screen.say("provider")}
    <select name="provider">
      <option value="">${screen.say("all")}</option>
      @for(String provider : screen.providers())
        <option value="${provider}" selected="${provider.equals(screen.value("provider"))}">${screen.provider(provider)}</option>
      @endfor
      <option value="wallet" selected="${screen.value("provider").equals("wallet")}">${screen.provider("wallet")}</option>
    </select>
  </label>
  <label>${screen.say("from")}<input type="date" name="from" value="${screen.value("from")}"></label>
  <label>${screen.say("to")}<input type="date" name="to" value="${screen.value("to")}"></label>
  <button class="button">${screen.say("filter")}</button>
</form>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${screen.say("order")}</th><th class="amount">${screen.say("amount")}</th><th>${screen.say("status")}</th><th>${screen.say("customer")}</th><th>${screen.say("provider")}</th><th>${screen.say("created")}</th></tr></thead>
    <tbody>
      @for(PaymentView payment : page.data())
        <tr>
          <td><a class="row" href="${screen.link("/payments/" + payment.id())}"><bdi>${payment.order()}</bdi></a></td>
          <td class="amount strong">${screen.money(payment.amount(), payment.currency())}</td>
          <td>@template.console.payment.status(screen = screen, payment = payment)</td>
          <td><bdi>${payment.customer().name() == null ? payment.customer().email() : payment.customer().name()}</bdi></td>
          <td class="muted">${screen.provider(payment.provider())}</td>
          <td class="muted time">${screen.time(payment.createdAt())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(screen = screen, page = page, empty = "payments.none")
</section>
`)

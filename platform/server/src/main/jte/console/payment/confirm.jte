@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.web.ConsoleView
@import gg.jte.Content
@param ConsoleView view
@param PaymentView payment
@param String action
@param Content fields = null
@template.console.part.frame(view = view, section = "payments", title = view.say(action + ".title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.say(action + ".title")}</h1>
  <p class="muted">${view.say(action + ".effect")}</p>
  <dl class="facts summary">
    @template.console.part.fact(label = view.say("order"), value = payment.order())
    @template.console.part.fact(label = view.say("customer"), value = payment.customer().name())
    @template.console.part.fact(label = view.say("provider"), value = view.provider(payment.provider()))
    @template.console.part.fact(label = view.say("amount"), value = view.money(payment.amount(), payment.currency()))
  </dl>
  @template.console.part.guard(view = view)
  ${fields}
  <div class="buttons">
    <button class="button primary" id="confirm">${view.say(action + ".confirm")}</button>
    <a class="button" href="${view.link("/payments/" + payment.id())}">${view.say("back")}</a>
  </div>
</form>
`)

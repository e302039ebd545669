@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@import gg.jte.Content
@param ConsoleView view
@param PaymentView payment
@param String action
@param Content fields = null
@template.console.part.frame(view = view, section = "payments", title = view.text(action + ".title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.text(action + ".title")}</h1>
  <p class="muted">${view.text(action + (payment.provider().equals("outside") ? ".effect.outside" : ".effect"))}</p>
  <dl class="facts summary">
    @template.console.part.fact(label = view.text("order"), value = payment.order())
    @template.console.part.fact(label = view.text("customer"), value = payment.customer().name())
    @template.console.part.fact(label = view.text("provider"), value = view.provider(payment.provider()))
    @template.console.part.fact(label = view.text("amount"), value = view.messages().money(Headline.of(payment).amount()))
  </dl>
  @template.console.part.guard(view = view)
  ${fields}
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text(action + ".confirm")}</button>
    <a class="button" href="${view.link("/payments/" + payment.id())}">${view.text("back")}</a>
  </div>
</form>
`)

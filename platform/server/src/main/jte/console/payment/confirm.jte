@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@import gg.jte.Content
@param ConsoleView view
@param PaymentView payment
@param String action
@param Content fields = null
@template.console.part.form(view = view, section = "payments", title = view.text(action + ".title"),
    effect = view.text(action + (payment.provider().equals("outside") ? ".effect.outside" : ".effect")),
    confirm = view.text(action + ".confirm"), back = view.link("/payments/" + payment.id()), fields = @`
  <dl class="facts summary">
    @template.console.part.fact(label = view.text("order"), value = payment.order())
    @template.console.part.fact(label = view.text("customer"), value = payment.customer().name())
    @template.console.part.fact(label = view.text("provider"), value = view.provider(payment.provider()))
    @template.console.part.fact(label = view.text("amount"), value = view.messages().money(Headline.of(payment).amount()))
  </dl>
  ${fields}
`)

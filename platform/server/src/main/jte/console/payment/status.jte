@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@param ConsoleView view
@param PaymentView payment
@for(Object state : Headline.of(payment).badges())
  @template.console.part.badge(view = view, group = "status", state = state)
@endfor

@import dev.wasl.core.domain.Payment
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param PaymentView payment
@template.console.part.badge(view = view, group = "status", state = payment.status() == Payment.Status.PAID && payment.amountRefunded() > 0 ? "partly_refunded" : payment.status())

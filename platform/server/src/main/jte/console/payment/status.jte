@import dev.wasl.core.order.Payment
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param PaymentView payment
@template.console.part.badge(screen = screen, group = "status", state = payment.status() == Payment.Status.PAID && payment.amountRefunded() > 0 ? "partly_refunded" : payment.status())

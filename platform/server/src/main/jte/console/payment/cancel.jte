@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.PaymentDetails
@param ConsoleView view
@param PaymentDetails paymentDetails
@template.console.payment.confirm(view = view, payment = paymentDetails.payment(), action = paymentDetails.mayCapture() ? "release" : "cancel")

@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.PaymentDetails
@import dev.wasl.spi.Money
@param ConsoleView view
@param PaymentDetails paymentDetails
!{Money most = new Money(paymentDetails.refundable(), paymentDetails.payment().currency());}
@template.console.payment.confirm(view = view, payment = paymentDetails.payment(), action = "refund", fields = @`
<label>${view.text("refund.amount", most.currency())}
  <input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required autofocus value="${view.value("amount").isEmpty() ? Money.forDisplay(most.minor(), most.currency()).toPlainString() : view.value("amount")}">
  <small>${view.text("refund.most", view.messages().money(most))}</small>
</label>
<label>${view.text("refund.reason")}<input name="reason" dir="auto" maxlength="500" value="${view.value("reason")}"></label>
`)

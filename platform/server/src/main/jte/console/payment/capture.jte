@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.PaymentDetails
@import dev.wasl.spi.Money
@param ConsoleView view
@param PaymentDetails paymentDetails
!{Money most = new Money(paymentDetails.payment().amountAuthorized(), paymentDetails.payment().currency());}
@template.console.payment.confirm(view = view, payment = paymentDetails.payment(), action = "capture", fields = @`
  <label>${view.text("capture.amount", most.currency())}
    <input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required autofocus value="${view.value("amount")}">
    <small>${view.text("refund.most", view.messages().money(most))}</small>
  </label>
`)

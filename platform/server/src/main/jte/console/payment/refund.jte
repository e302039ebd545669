@import dev.wasl.core.payments.RefundView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.PaymentDetails
@import dev.wasl.spi.Money
@param ConsoleView view
@param PaymentDetails paymentDetails
!{Money most = new Money(paymentDetails.refundable(), paymentDetails.payment().currency());}
@template.console.payment.confirm(view = view, payment = paymentDetails.payment(), action = "refund", fields = @`
  @if(!paymentDetails.payment().refunds().isEmpty())
    <h2>${view.text("refund.earlier")}</h2>
    <dl class="facts summary" id="earlier">
      @for(RefundView refund : paymentDetails.payment().refunds())
        @template.console.part.fact(label = view.money(refund.amount(), refund.currency()), value = view.name("refund", refund.status()) + " · " + view.time(refund.createdAt()))
      @endfor
    </dl>
  @endif
  <%-- The amount is never filled in: after Back or a change of language it would be another than the operator typed. --%>
  <label>${view.text("refund.amount", most.currency())}
    <input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required autofocus value="${view.value("amount")}">
    <small>${view.text("refund.most", view.messages().money(most))}@if(paymentDetails.isPartlySpent()) ${view.text("refund.spent")}@endif</small>
  </label>
  <label>${view.text("refund.reason")}<input name="reason" dir="auto" maxlength="500" value="${view.value("reason")}"></label>
`)

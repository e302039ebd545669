@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@import java.util.List
@param ConsoleView view
@param String merchant
@param List<PaymentView> payments
@param boolean byPayment = false
<table class="stacks">
  <thead><tr><th>${view.text("order")}</th><th class="amount">${view.text("amount")}</th><th>${view.text("status")}</th><th>${view.text("customer")}</th><th>${view.text("provider")}</th><th>${view.text(byPayment ? "payment.paid_at" : "created")}</th></tr></thead>
  <tbody>
    @for(PaymentView payment : payments)
      <tr>
        <td><a class="row" href="${view.linkAt(merchant, "/payments/" + payment.id())}"><bdi>${payment.order()}</bdi></a></td>
        <td class="amount strong">${view.messages().money(Headline.of(payment).amount())}</td>
        <td>@template.console.payment.status(view = view, payment = payment)</td>
        <td><bdi>${payment.customer().name() == null ? payment.customer().email() : payment.customer().name()}</bdi></td>
        <td class="muted">${view.provider(payment.provider())}</td>
        <td class="muted time">${view.time(byPayment ? payment.charges().get(0).chargedAt() : payment.createdAt())}</td>
      </tr>
    @endfor
  </tbody>
</table>

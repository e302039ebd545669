@import dev.wasl.core.domain.Payment
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.core.store.PersonalDetails
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@import dev.wasl.server.console.payment.PaymentDetails
@import dev.wasl.server.console.payment.Timeline
@param ConsoleView view
@param PaymentDetails paymentDetails
!{PaymentView payment = paymentDetails.payment();}
!{String here = view.link("/payments/" + payment.id());}
@template.console.part.frame(view = view, section = "payments", title = view.text("payment.title", payment.order()), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${view.link("/payments")}">${view.text("payments")}</a> / <bdi>${payment.order()}</bdi></p>
    <h1>${view.messages().money(Headline.of(payment).amount())} @template.console.payment.status(view = view, payment = payment)</h1>
  </div>
  <a class="button" id="evidence" href="${here}/evidence">${view.text("evidence")}</a>
  @if(view.mayMoveMoney())
    @if(paymentDetails.wentThroughGateway())
      <form method="post" action="${here}/inquire">
        @template.console.part.guard(view = view)
        <button class="button" id="inquire">${view.text("inquire")}</button>
      </form>
    @endif
      @if(paymentDetails.order().appliedCharge().isEmpty() && paymentDetails.order().activeHold().isEmpty())<a class="button" id="mark-paid" href="${view.link("/orders/mark-paid", "order", payment.order())}">${view.text("mark_paid")}</a>@endif
    @if(paymentDetails.mayCancel())<a class="button" id="cancel" href="${here}/cancel">${view.text(paymentDetails.mayCapture() ? "release" : "cancel")}</a>@endif
      @if(paymentDetails.mayCapture())<a class="button primary" id="capture" href="${here}/capture">${view.text("capture")}</a>@endif
    @if(paymentDetails.refundable() > 0)<a class="button primary" id="refund" href="${here}/refund">${view.text("refund")}</a>@endif
  @endif
</div>
@template.console.payment.verdict(view = view, paymentDetails = paymentDetails)
<div class="columns">
  <section class="card">
    <h2>${view.text("timeline")}</h2>
    @template.console.payment.timeline(view = view, timeline = new Timeline(paymentDetails, view))
  </section>
  <div>
    <section class="card">
      <h2>${view.text("details")}</h2>
      <dl class="facts">
        @template.console.payment.facts(view = view, payment = payment)
        !{var proceeds = paymentDetails.proceeds();}
        @template.console.part.fact(label = view.text("payment.fee"), value = proceeds.fee() == null ? null : view.money(proceeds.fee(), proceeds.feeCurrency()))
        @template.console.part.fact(label = view.text("report.net"), value = proceeds.net() == null ? null : view.money(proceeds.net(), proceeds.feeCurrency()))
        @if(proceeds.payout() != null)
          @template.console.part.fact(label = view.text("entry.payout"), value = @`<a href="${view.link("/payouts/" + proceeds.payout())}"><code>${proceeds.payout()}</code></a>`)
        @endif
      </dl>
    </section>
    @if(!payment.customer().equals(PersonalDetails.NONE.customer()) || !payment.metadata().isEmpty())
      <section class="card">
        <h2>${view.text("customer")}</h2>
        <dl class="facts">@template.console.payment.customer(view = view, payment = payment)</dl>
      </section>
    @endif
    @if(!paymentDetails.siblings().isEmpty())
      <section class="card">
        <h2>${view.text("payment.siblings")}</h2>
        <table>
          @for(Payment other : paymentDetails.siblings())
            <tr>
              <td><a class="row" href="${view.link("/payments/" + other.id())}">${view.provider(other.spec().provider())}</a></td>
              <td class="amount">@template.console.part.badge(view = view, group = "status", state = paymentDetails.order().status(other))</td>
            </tr>
          @endfor
        </table>
      </section>
    @endif
  </div>
</div>
`)

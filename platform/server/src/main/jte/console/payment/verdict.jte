@import dev.wasl.core.cases.CaseView
@import dev.wasl.core.domain.Refund
@import dev.wasl.core.gateways.CallLog
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Headline
@import dev.wasl.server.console.payment.PaymentDetails
@param ConsoleView view
@param PaymentDetails paymentDetails
!{Headline headline = Headline.of(paymentDetails.payment());}
@if(view.value("asked").matches("\\d{1,15}"))
  !{CallLog.Call answer = paymentDetails.inquirySince(Long.parseLong(view.value("asked"))).orElse(null);}
  @if(answer == null)
    <p class="note" id="answer" role="status" data-state="pending" data-reload>${view.text("inquire.waiting")}</p>
  @elseif(answer.problem() == null)
    <p class="note good" id="answer" role="status">${view.text("inquire.answered")}</p>
  @else
    <p class="note bad" id="answer" role="status">${view.text("inquire.failed")} <code>${view.translator().reason(answer.problem())}</code></p>
  @endif
@endif
@if(headline.statusHolds() || paymentDetails.verdict().equals("paid_untold"))
  <p class="note" id="verdict" data-state="${paymentDetails.verdict()}">${view.text("verdict." + paymentDetails.verdict())}</p>
@endif
@for(Headline.Remark remark : headline.remarks())
  <p class="note remark" data-state="${EnumNames.of(remark.kind())}">${view.text("remark." + EnumNames.of(remark.kind()), view.messages().money(remark.amount()), remark.reference())}</p>
@endfor
@for(Refund refund : paymentDetails.queuedRefunds())
  !{CallLog.Call failure = paymentDetails.lastFailureOf(refund).orElse(null);}
  <p class="note warn">
    ${view.text("refund.waiting", view.messages().money(refund.amount()), view.ago(refund.state().requestedAt()))}
    @if(failure == null)${view.text("refund.waiting.turn")}@else${view.text("refund.waiting.failed")} <code>${view.translator().reason(failure.problem())}</code>@endif
  </p>
@endfor
@if(paymentDetails.isPartlySpent())<p class="note" data-state="spent">${view.text("refund.spent")}</p>@endif
@for(CaseView supportCase : paymentDetails.openCases())
  <p class="note warn"><strong>${view.name("case", supportCase.kind())}</strong> <a href="${view.link("/cases/" + supportCase.id())}">${view.text("payment.open_case")}</a></p>
@endfor

@import dev.wasl.core.notices.NoticeContent
@import dev.wasl.core.notices.StoredNotice
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.PaymentDetails
@import dev.wasl.server.console.payment.EvidencePages
@import dev.wasl.server.console.payment.Timeline
@param ConsoleView view
@param PaymentDetails paymentDetails
!{PaymentView payment = paymentDetails.payment();}
@template.console.part.frame(view = view, section = "payments", title = view.text("evidence.title", payment.order()), body = @`
<div class="heading">
  <div>
    <h1>${view.text("evidence.title", payment.order())}</h1>
    <p class="muted">${view.text("evidence.made", view.merchant().id(), view.time(view.request().now()))}</p>
  </div>
  <a class="button" href="${view.link("/payments/" + payment.id())}">${view.text("back")}</a>
  <a class="button" id="download" href="${view.link("/payments/" + payment.id() + "/evidence.zip")}">${view.text("evidence.download")}</a>
  <button class="button primary" data-print>${view.text("print")}</button>
</div>
<section class="card">
  <h2>${view.text("details")}</h2>
  <dl class="facts grid">
    @template.console.part.fact(label = view.text("amount"), value = view.money(payment.amount(), payment.currency()))
    @template.console.part.fact(label = view.text("status"), value = @`@template.console.payment.status(view = view, payment = payment)`)
    @template.console.payment.facts(view = view, payment = payment)
    @template.console.payment.customer(view = view, payment = payment)
  </dl>
</section>
<section class="card">
  <h2>${view.text("timeline")}</h2>
  @template.console.payment.timeline(view = view, timeline = new Timeline(paymentDetails, view), withContent = false)
</section>
@for(StoredNotice notice : paymentDetails.notices())
  !{NoticeContent content = paymentDetails.notices().open(notice).orElse(null);}
  <section class="card">
    <h2>${view.text("timeline." + notice.source(), view.provider(payment.provider()))}</h2>
    <dl class="facts">
      @template.console.part.fact(label = view.text("evidence.received"), value = notice.receivedAt(), code = true)
      @template.console.part.fact(label = view.text("evidence.hash"), value = notice.sha256(), code = true)
    </dl>
    <div class="inset">
      @if(notice.altered())<p class="muted">${view.text("evidence.altered")}</p>@endif
      @if(content == null)<p class="muted">${view.text("evidence.erased")}</p>@else<pre>${EvidencePages.text(content)}</pre>@endif
    </div>
  </section>
@endfor
`)

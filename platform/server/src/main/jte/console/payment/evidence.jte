@import dev.wasl.core.notice.NoticeContent
@import dev.wasl.core.notice.StoredNotice
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.payment.Dossier
@import dev.wasl.server.console.payment.EvidencePages
@import dev.wasl.server.console.payment.Timeline
@param Screen screen
@param Dossier dossier
!{PaymentView payment = dossier.payment();}
@template.console.part.frame(screen = screen, section = "payments", title = screen.say("evidence.title", payment.order()), body = @`
<div class="heading">
  <div>
    <h1>${screen.say("evidence.title", payment.order())}</h1>
    <p class="muted">${screen.say("evidence.made", screen.merchant().id(), screen.time(screen.visit().now()))}</p>
  </div>
  <a class="button" href="${screen.link("/payments/" + payment.id())}">${screen.say("back")}</a>
  <a class="button" id="download" href="${screen.link("/payments/" + payment.id() + "/evidence.zip")}">${screen.say("evidence.download")}</a>
  <button class="button primary" data-print>${screen.say("print")}</button>
</div>
<section class="card">
  <h2>${screen.say("details")}</h2>
  <dl class="facts grid">
    @template.console.part.fact(label = screen.say("amount"), value = screen.money(payment.amount(), payment.currency()))
    @template.console.part.fact(label = screen.say("status"), value = screen.name("status", payment.status()))
    @template.console.payment.facts(screen = screen, payment = payment)
    @template.console.payment.customer(screen = screen, payment = payment)
  </dl>
</section>
<section class="card">
  <h2>${screen.say("timeline")}</h2>
  @template.console.payment.timeline(screen = screen, timeline = new Timeline(dossier, screen), withContent = false)
</section>
@for(StoredNotice notice : dossier.notices())
  !{NoticeContent content = dossier.notices().open(notice).orElse(null);}
  <section class="card">
    <h2>${screen.say("timeline." + notice.source(), screen.provider(payment.provider()))}</h2>
    <dl class="facts">
      @template.console.part.fact(label = screen.say("evidence.received"), value = notice.receivedAt(), code = true)
      @template.console.part.fact(label = screen.say("evidence.hash"), value = notice.sha256(), code = true)
    </dl>
    <div class="inset">
      @if(notice.altered())<p class="muted">${screen.say("evidence.altered")}</p>@endif
      @if(content == null)<p class="muted">${screen.say("evidence.erased")}</p>@else<pre>${EvidencePages.text(content)}</pre>@endif
    </div>
  </section>
@endfor
`)

@import dev.wasl.core.cases.Case
@import dev.wasl.core.history.Details
@import dev.wasl.core.order.Payment
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.payment.Dossier
@import dev.wasl.server.console.payment.Timeline
@param Screen screen
@param Dossier dossier
!{PaymentView payment = dossier.payment();}
!{String here = screen.link("/payments/" + payment.id());}
@template.console.part.frame(screen = screen, section = "payments", title = screen.say("payment.title", payment.order()), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${screen.link("/payments")}">${screen.say("payments")}</a> / <bdi>${payment.order()}</bdi></p>
    <h1>${screen.money(payment.amount(), payment.currency())} @template.console.payment.status(screen = screen, payment = payment)</h1>
  </div>
  <a class="button" id="evidence" href="${here}/evidence">${screen.say("evidence")}</a>
  @if(screen.mayMoveMoney())
    @if(dossier.wentThroughGateway())
      <form method="post" action="${here}/inquire">
        @template.console.part.guard(screen = screen)
        <button class="button" id="inquire">${screen.say("inquire")}</button>
      </form>
    @endif
    @if(dossier.isUnpaid())<a class="button" id="cancel" href="${here}/cancel">${screen.say("cancel")}</a>@endif
    @if(dossier.refundable() > 0)<a class="button primary" id="refund" href="${here}/refund">${screen.say("refund")}</a>@endif
  @endif
</div>
<p class="note" id="verdict" data-state="${dossier.verdict()}">${screen.say("verdict." + dossier.verdict())}</p>
@for(Case matter : dossier.openCases())
  <p class="note warn"><strong>${screen.name("case", matter.kind())}</strong> <a href="${screen.link("/cases/" + matter.id())}">${screen.say("payment.open_case")}</a></p>
@endfor
<div class="columns">
  <section class="card">
    <h2>${screen.say("timeline")}</h2>
    @template.console.payment.timeline(screen = screen, timeline = new Timeline(dossier, screen))
  </section>
  <div>
    <section class="card">
      <h2>${screen.say("details")}</h2>
      <dl class="facts">@template.console.payment.facts(screen = screen, payment = payment)</dl>
    </section>
    @if(!payment.customer().equals(Details.NONE.customer()) || !payment.metadata().isEmpty())
      <section class="card">
        <h2>${screen.say("customer")}</h2>
        <dl class="facts">@template.console.payment.customer(screen = screen, payment = payment)</dl>
      </section>
    @endif
    @if(!dossier.siblings().isEmpty())
      <section class="card">
        <h2>${screen.say("payment.siblings")}</h2>
        <table>
          @for(Payment other : dossier.siblings())
            <tr>
              <td><a class="row" href="${screen.link("/payments/" + other.id())}">${screen.provider(other.intent().provider())}</a></td>
              <td class="amount">@template.console.part.badge(screen = screen, group = "status", state = dossier.order().status(other))</td>
            </tr>
          @endfor
        </table>
      </section>
    @endif
  </div>
</div>
`)

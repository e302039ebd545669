@import dev.wasl.core.reconcile.Difference
@import dev.wasl.core.reconcile.Run
@import dev.wasl.core.request.Page
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Run run
@param Page<Difference> page
!{String title = screen.say("reconciliation.title", screen.provider(run.provider()), screen.day(run.date(), "day"));}
@template.console.part.frame(screen = screen, section = "reconciliation", title = title, body = @`
<div class="heading">
  <div>
    <p><a href="${screen.link("/reconciliation")}">${screen.say("reconciliation")}</a></p>
    <h1>${title} @template.console.part.badge(screen = screen, group = "run", state = run.status())</h1>
    <p class="muted">${screen.name("source", run.source())} · ${screen.say("reconciliation.started", screen.actor(run.actor()), screen.time(run.createdAt()))}</p>
  </div>
</div>
@if(run.problem() != null)<p class="note bad"><bdi>${run.problem()}</bdi></p>@endif
@if(!run.hasEnded())
  <p class="note warn" role="status" data-reload>${screen.say("reconciliation.running")} <a href="${screen.link("/reconciliation/" + run.id())}">${screen.say("reconciliation.reload")}</a></p>
@elseif(run.status() != Run.Status.FAILED)
  <section class="card">
    <dl class="figures">
      <div><dt>${screen.say("reconciliation.matched")}</dt><dd>${screen.number(run.matched())}</dd></div>
      <div><dt>${screen.say("reconciliation.differences")}</dt><dd>${screen.number(run.differences())}</dd></div>
      <div><dt>${screen.say("reconciliation.repaired")}</dt><dd>${screen.number(run.repaired())}</dd></div>
      @if(run.outside() > 0)<div><dt>${screen.say("reconciliation.outside")}</dt><dd>${screen.number(run.outside())}</dd></div>@endif
    </dl>
    @if(!run.totals().isEmpty())
      <table>
        <thead><tr><th>${screen.say("reconciliation.totals")}</th><th class="amount">${screen.say("reconciliation.ours")}</th><th class="amount">${screen.say("reconciliation.theirs")}</th></tr></thead>
        <tbody>
          @for(Run.Total total : run.totals())
            <tr><td>${screen.name("movement", total.type())}</td><td class="amount">${screen.money(total.ours(), total.currency())}</td><td class="amount">${screen.money(total.theirs(), total.currency())}</td></tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
  <section class="card">
    <h2>${screen.say("reconciliation.differences")}</h2>
    @if(!page.data().isEmpty())
      <table class="stacks">
        <thead><tr><th>${screen.say("transaction")}</th><th>${screen.say("cases.what")}</th><th class="amount">${screen.say("reconciliation.ours")}</th><th class="amount">${screen.say("reconciliation.theirs")}</th></tr></thead>
        <tbody>
          @for(Difference difference : page.data())
            <tr>
              <td>
                @if(difference.payment() == null)<code>${difference.transactionId()}</code>@else<a class="row" href="${screen.link("/payments/" + difference.payment())}"><code>${difference.transactionId()}</code></a>@endif
                <span class="muted">${screen.name("movement", difference.type())}</span>
              </td>
              <td><span class="badge warn">${screen.name("difference", difference.kind())}</span></td>
              <td class="amount" data-label="${screen.say("reconciliation.ours")}">${difference.ours() == null ? "–" : screen.money(difference.ours(), difference.ourCurrency())}</td>
              <td class="amount" data-label="${screen.say("reconciliation.theirs")}">${difference.theirs() == null ? "–" : screen.money(difference.theirs(), difference.theirCurrency())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.console.part.pager(screen = screen, page = page, empty = "reconciliation.agree")
  </section>
@endif
`)

@import dev.wasl.core.reconciliation.Difference
@import dev.wasl.core.reconciliation.Run
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Run run
@param Page<Difference> page
!{String title = view.text("reconciliation.title", view.provider(run.provider()), view.day(run.date(), "day"));}
@template.console.part.frame(view = view, section = "reconciliation", title = title, body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/reconciliation")}">${view.text("reconciliation")}</a></p>
    <h1>${title} @template.console.part.badge(view = view, group = "run", state = run.status())</h1>
    <p class="muted">${view.name("source", run.source())} · ${view.text("reconciliation.started", view.actor(run.actor()), view.time(run.createdAt()))}</p>
  </div>
</div>
@if(run.problem() != null)<p class="note bad"><bdi>${run.problem()}</bdi></p>@endif
@if(!run.hasEnded())
  <p class="note warn" role="status" data-reload>${view.text("reconciliation.running")} <a href="${view.link("/reconciliation/" + run.id())}">${view.text("reconciliation.reload")}</a></p>
@elseif(run.status() != Run.Status.FAILED)
  <section class="card">
    <dl class="figures">
      <div><dt>${view.text("reconciliation.matched")}</dt><dd>${view.number(run.matched())}</dd></div>
      <div><dt>${view.text("reconciliation.differences")}</dt><dd>${view.number(run.differences())}</dd></div>
      <div><dt>${view.text("reconciliation.repaired")}</dt><dd>${view.number(run.repaired())}</dd></div>
      @if(run.outside() > 0)<div><dt>${view.text("reconciliation.outside")}</dt><dd>${view.number(run.outside())}</dd></div>@endif
    </dl>
    @if(!run.totals().isEmpty())
      <table>
        <thead><tr><th>${view.text("reconciliation.totals")}</th><th class="amount">${view.text("reconciliation.ours")}</th><th class="amount">${view.text("reconciliation.theirs")}</th></tr></thead>
        <tbody>
          @for(Run.Total total : run.totals())
            <tr><td>${view.name("movement", total.type())}</td><td class="amount">${view.money(total.ours(), total.currency())}</td><td class="amount">${view.money(total.theirs(), total.currency())}</td></tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
  <section class="card">
    <h2>${view.text("reconciliation.differences")}</h2>
    @if(!page.data().isEmpty())
      <table class="stacks">
        <thead><tr><th>${view.text("transaction")}</th><th>${view.text("cases.what")}</th><th class="amount">${view.text("reconciliation.ours")}</th><th class="amount">${view.text("reconciliation.theirs")}</th></tr></thead>
        <tbody>
          @for(Difference difference : page.data())
            <tr>
              <td>
                @if(difference.payment() == null)<code>${difference.transactionId()}</code>@else<a class="row" href="${view.link("/payments/" + difference.payment())}"><code>${difference.transactionId()}</code></a>@endif
                <span class="muted">${view.name("movement", difference.type())}</span>
              </td>
              <td><span class="badge warn">${view.name("difference", difference.kind())}</span></td>
              <td class="amount" data-label="${view.text("reconciliation.ours")}">${difference.ours() == null ? "–" : view.money(difference.ours(), difference.ourCurrency())}</td>
              <td class="amount" data-label="${view.text("reconciliation.theirs")}">${difference.theirs() == null ? "–" : view.money(difference.theirs(), difference.theirCurrency())}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.console.part.pager(view = view, page = page, empty = "reconciliation.agree")
  </section>
@endif
`)

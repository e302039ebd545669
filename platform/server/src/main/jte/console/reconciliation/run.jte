@import dev.wasl.core.reconciliation.Difference
@import dev.wasl.core.reconciliation.Run
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import java.util.Map
@param ConsoleView view
@param Run run
@param Page<Difference> page
@param Map<String, String> cases
!{String title = run.date().equals(run.to())
    ? view.text("reconciliation.title", view.provider(run.provider()), view.day(run.date(), "day"))
    : view.text("reconciliation.title_range", view.provider(run.provider()), view.day(run.date(), "day"), view.day(run.to(), "day"));}
@template.console.part.frame(view = view, section = "reconciliation", title = title, body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/reconciliation")}">${view.text("reconciliation")}</a></p>
    <h1>${title} @template.console.part.badge(view = view, group = "run", state = run.status())</h1>
    <p class="muted">${view.name("source", run.source())}@if(run.layout() != null) (<bdi>${run.layout()}</bdi>)@endif · ${view.text("reconciliation.started", view.actor(run.actor()), view.time(run.createdAt()))}</p>
  </div>
</div>
@if(run.status() == Run.Status.FAILED && run.lines() == 0 && run.outside() > 0)
  <p class="note bad">${view.text("reconciliation.nothing", view.number(run.outside()))}</p>
@elseif(run.problem() != null)
  <p class="note bad"><bdi>${run.problem()}</bdi></p>
@endif
@if(!run.hasEnded())
  <p class="note warn" role="status" data-reload>${view.text("reconciliation.running")} <a href="${view.link("/reconciliation/" + run.id())}">${view.text("reconciliation.reload")}</a></p>
@elseif(run.status() != Run.Status.FAILED)
  <section class="card">
    <dl class="figures">
      <div><dt>${view.text("reconciliation.matched")}</dt><dd>${view.number(run.matched())}</dd></div>
      <div><dt>${view.text("reconciliation.differences")}</dt><dd>${view.number(run.differences())}</dd></div>
      <div><dt>${view.text("reconciliation.repaired")}</dt><dd>${view.number(run.repaired())}</dd></div>
      @if(run.outside() > 0)<div><dt>${view.text("reconciliation.outside")}</dt><dd>${view.number(run.outside())}</dd></div>@endif
      @if(run.skipped() > 0)<div><dt>${view.text("reconciliation.skipped")}</dt><dd>${view.number(run.skipped())}</dd></div>@endif
      @if(run.otherSites() > 0)<div><dt>${view.text("reconciliation.other_sites")}</dt><dd>${view.number(run.otherSites())}</dd></div>@endif
      @if(run.payouts() > 0)<div><dt>${view.text("reconciliation.payouts")}</dt><dd>${view.number(run.payouts())}</dd></div>@endif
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
  @if(!run.fees().isEmpty())
    <section class="card">
      <h2>${view.text("reconciliation.fees")}<a id="fees" href="${view.link("/reconciliation/" + run.id() + "/fees")}">${view.text("overview.all")}</a></h2>
      <dl class="figures">
        <div><dt>${view.text("reconciliation.fees_booked")}</dt><dd>${view.number(run.feesBooked())}</dd></div>
        <div><dt>${view.text("reconciliation.fees_changed")}</dt><dd>${view.number(run.feesChanged())}</dd></div>
        @for(Run.FeeTotal total : run.fees())
          <div><dt>${view.text("ledger.fees")}</dt><dd>${view.money(total.fees(), total.currency())}</dd></div>
          @if(total.tax() != 0)<div><dt>${view.text("ledger.fee_tax")}</dt><dd>${view.money(total.tax(), total.currency())}</dd></div>@endif
        @endfor
      </dl>
    </section>
  @endif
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
                <span class="muted">${view.name("movement", difference.type())}@if(difference.date() != null && !run.date().equals(run.to())) · ${view.day(difference.date(), "short")}@endif</span>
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
  @if(!cases.isEmpty())
    <section class="card">
      <h2>${view.text("cases")}</h2>
      <table>
        <tbody>
          @for(var each : cases.entrySet())
            <tr><td><a class="row" href="${view.link("/cases/" + each.getKey())}"><code>${each.getKey()}</code></a></td><td>@template.console.part.badge(view = view, group = "cases", state = each.getValue())</td></tr>
          @endfor
        </tbody>
      </table>
    </section>
  @endif
@endif
`)

@import dev.wasl.core.view.CaseView
@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.overview.Chart
@import dev.wasl.server.console.overview.Figures
@import dev.wasl.server.console.overview.OverviewPage
@import java.time.Instant
@import java.util.List
@import java.util.Map
@import java.util.TreeMap
@import dev.wasl.core.reconcile.Run
@param Screen screen
@param String period
@param boolean complete
@param Figures figures
@param Chart chart
@param List<CaseView> cases
@param Map<Integer, Instant> lastNotices
@param Map<String, Run> runs
@param List<OverviewPage.Waiting> queues
@template.console.part.frame(screen = screen, section = "overview", title = screen.say("overview"), body = @`
<div class="heading">
  <h1>${screen.say("overview")}</h1>
  @if(figures.currencies().size() > 1)
    <div class="tabs">
      @for(String currency : figures.currencies())
        @template.console.part.tab(href = screen.with("currency", currency), current = currency.equals(chart.currency().getCurrencyCode()), label = currency)
      @endfor
    </div>
  @endif
  <div class="tabs">
    @for(String days : OverviewPage.PERIODS)
      @template.console.part.tab(href = screen.with("days", days), current = days.equals(period), label = screen.say("overview.days." + days))
    @endfor
  </div>
</div>
@if(!complete)<p class="note warn" id="counting">${screen.say("overview.counting")}</p>@endif
<section class="card">
  <dl class="figures">
    <div><dt class="key in">${screen.say("overview.in")}</dt><dd id="money-in">${screen.money(chart.totalIn(), chart.currency())}</dd></div>
    <div><dt class="key out">${screen.say("overview.out")}</dt><dd id="money-out">${screen.money(chart.totalOut(), chart.currency())}</dd></div>
    <div><dt>${screen.say("overview.paid")}</dt><dd>${screen.number(figures.success().paid())}</dd></div>
    <div><dt>${screen.say("overview.success")}</dt><dd dir="ltr">${figures.success().percent()}</dd></div>
  </dl>
  @template.console.part.chart(screen = screen, chart = chart)
</section>
<section class="card">
  <h2>${screen.say("providers")}</h2>
  <table class="stacks">
    <thead><tr><th>${screen.say("provider")}</th><th>${screen.say("overview.success")}</th><th>${screen.say("last_notice")}</th><th>${screen.say("last_reconciliation")}</th></tr></thead>
    <tbody>
      @for(var account : new TreeMap<>(screen.merchant().accounts()).values())
        !{Figures.Success success = figures.success(account.id());}
        <tr>
          <td><a class="strong" href="${screen.link("/payments", "provider", account.providerId())}">${screen.provider(account.providerId())}</a></td>
          <td>
            @if(success.started() > 0)
              <meter max="${success.started()}" value="${success.paid()}" aria-hidden="true"></meter>
              <bdi class="strong">${success.percent()}</bdi>
              <span class="muted wide after">${screen.say("overview.of", screen.number(success.paid()), screen.number(success.started()))}</span>
            @else
              <span class="muted">${screen.say("overview.no_payments")}</span>
            @endif
          </td>
          <td class="muted" data-label="${screen.say("last_notice")}">${lastNotices.containsKey(account.id()) ? screen.ago(lastNotices.get(account.id())) : screen.say("never")}</td>
          !{Run run = runs.get(account.providerId());}
          <td class="muted" data-label="${screen.say("last_reconciliation")}">
            @if(run == null)
              ${screen.say("never")}
            @else
              @template.console.reconciliation.result(screen = screen, run = run)
              <span class="after">${screen.day(run.date(), "short")}</span>
            @endif
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
</section>
<div class="halves">
  <section class="card">
    <h2>${screen.say("overview.cases")}<a href="${screen.link("/cases")}">${screen.say("overview.all")}</a></h2>
    <table>
      @for(CaseView matter : cases)
        <tr>
          <td><a class="row" href="${screen.link("/cases/" + matter.id())}">${screen.name("case", matter.kind())}</a></td>
          <td class="amount">@if(matter.amount() != null)${screen.money(matter.amount(), matter.currency())}@endif</td>
        </tr>
      @endfor
    </table>
    @if(cases.isEmpty())<p class="empty">${screen.say("cases.none")}</p>@endif
  </section>
  <section class="card">
    <h2>${screen.say("overview.queues")}</h2>
    <table>
      @for(OverviewPage.Waiting queue : queues)
        <tr>
          <td>${screen.name("lane", queue.kind())} <bdi class="muted">${queue.owner()}</bdi></td>
          <td class="amount">${screen.number(queue.jobs())}</td>
          <td class="muted">${screen.say("overview.oldest", screen.ago(queue.since()))}</td>
        </tr>
      @endfor
    </table>
    @if(queues.isEmpty())<p class="empty">${screen.say("overview.idle")}</p>@endif
  </section>
</div>
`)

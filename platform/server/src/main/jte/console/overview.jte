@import dev.wasl.server.console.CaseRow
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.overview.Chart
@import dev.wasl.server.console.overview.Figures
@import dev.wasl.server.console.overview.OverviewPage
@import java.time.Instant
@import java.util.List
@import java.util.Map
@import java.util.TreeMap
@import dev.wasl.core.reconciliation.ReconciledDays.ReconciledDay
@param ConsoleView view
@param String period
@param Figures figures
@param Chart chart
@param List<CaseRow> cases
@param Map<Integer, Instant> lastNotices
@param Map<String, ReconciledDay> runs
@param List<OverviewPage.QueueRow> queues
@template.console.part.frame(view = view, section = "overview", title = view.text("overview"), body = @`
<div class="heading">
  <h1>${view.text("overview")}</h1>
  @if(figures.currencies().size() > 1)
    <div class="tabs">
      @for(String currency : figures.currencies())
        @template.console.part.tab(href = view.with("currency", currency), current = currency.equals(chart.currency().getCurrencyCode()), label = currency)
      @endfor
    </div>
  @endif
  <div class="tabs">
    @for(String days : OverviewPage.PERIODS)
      @template.console.part.tab(href = view.with("days", days), current = days.equals(period), label = view.text("overview.days." + days))
    @endfor
  </div>
</div>
@if(figures.counts().isEmpty())@template.console.settings.start(view = view)@endif

<section class="card">
  <dl class="figures">
    <div><dt class="key in">${view.text("overview.in")}</dt><dd id="money-in">${view.money(chart.totalIn(), chart.currency())}</dd></div>
    <div><dt class="key out">${view.text("overview.out")}</dt><dd id="money-out">${view.money(chart.totalOut(), chart.currency())}</dd></div>
    <div><dt>${view.text("overview.paid")}</dt><dd>${view.number(figures.success(chart.currency()).paid())}</dd></div>
    <div><dt>${view.text("overview.success")}</dt><dd dir="ltr">${figures.success(chart.currency()).percent()}</dd></div>
  </dl>
  @template.console.part.chart(view = view, chart = chart)
</section>
<section class="card">
  <h2>${view.text("providers")}</h2>
  <table class="stacks">
    <thead><tr><th>${view.text("provider")}</th><th>${view.text("overview.success")}</th><th>${view.text("last_notice")}</th><th>${view.text("last_reconciliation")}</th></tr></thead>
    <tbody>
      @for(var account : new TreeMap<>(view.merchant().accounts()).values())
        !{Figures.Success success = figures.success(account.id());}
        <tr>
          <td><a class="strong" href="${view.link("/payments", "provider", account.providerId())}">${view.provider(account.providerId())}</a></td>
          <td>
            @if(success.started() > 0)
              <meter max="${success.started()}" value="${success.paid()}" aria-hidden="true"></meter>
              <bdi class="strong">${success.percent()}</bdi>
              <span class="muted wide after">${view.text("overview.of", view.number(success.paid()), view.number(success.started()))}</span>
            @else
              <span class="muted">${view.text("overview.no_payments")}</span>
            @endif
          </td>
          <td class="muted" data-label="${view.text("last_notice")}">${lastNotices.containsKey(account.id()) ? view.ago(lastNotices.get(account.id())) : view.text("never")}</td>
          !{ReconciledDay run = runs.get(account.providerId());}
          <td class="muted" data-label="${view.text("last_reconciliation")}">
            @if(run == null)
              ${view.text("never")}
            @else
              @template.console.reconciliation.result(view = view, day = run)
              <span class="after">${view.day(run.date(), "short")}</span>
            @endif
          </td>
        </tr>
      @endfor
    </tbody>
  </table>
</section>
<div class="halves">
  <section class="card">
    <h2>${view.text("overview.cases")}<a href="${view.link("/cases")}">${view.text("overview.all")}</a></h2>
    <table>
      @for(CaseRow row : cases)
        <tr>
          <td>
              <a class="row" href="${view.link("/cases/" + row.supportCase().id())}">${view.name("case", row.supportCase().kind())}</a>
              @if(row.subject().isPresent())@template.console.part.subject(view = view, subject = row.subject().get())@endif
            </td>
            <td class="amount">@if(row.offer().amount() != null)${view.messages().money(row.offer().amount())}@endif</td>
        </tr>
      @endfor
    </table>
    @if(cases.isEmpty())<p class="empty">${view.text("cases.none")}</p>@endif
  </section>
  <section class="card">
    <h2>${view.text("overview.queues")}</h2>
    <table>
      @for(OverviewPage.QueueRow queue : queues)
        <tr>
          <td>${view.name("lane", queue.kind())} <bdi class="muted">${queue.owner()}</bdi></td>
          <td class="amount">${view.number(queue.jobs())}</td>
          <td class="muted">${view.text("overview.oldest", view.ago(queue.since()))}</td>
        </tr>
      @endfor
    </table>
    @if(queues.isEmpty())<p class="empty">${view.text("overview.idle")}</p>@endif
  </section>
</div>
`)

@import dev.wasl.core.payouts.GatewayBalances.GatewayBalance
@import dev.wasl.core.payouts.PayoutView
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import java.time.LocalDate
@import java.util.List
@param ConsoleView view
@param LocalDate date
@param List<GatewayBalance> balances
@param Page<PayoutView> page
@template.console.part.frame(view = view, section = "payouts", title = view.text("payouts"), body = @`
<div class="heading">
  <div><h1>${view.text("payouts")}</h1><p class="muted">${view.text("payouts.about")}</p></div>
  @if(view.mayMoveMoney())
    <a class="button" id="new" href="${view.link("/payouts/new")}">${view.text("payouts.new")}</a>
    <a class="button primary" id="upload" href="${view.link("/payouts/upload")}">${view.text("payouts.upload")}</a>
  @endif
</div>
<form class="filters">
  <label>${view.text("payouts.at")}<input type="date" name="date" required value="${date.toString()}"></label>
  <button class="button">${view.text("report.show")}</button>
</form>
<section class="card">
  <h2>${view.text("payouts.owed_by")}</h2>
  <table class="stacks">
    <thead><tr><th>${view.text("provider")}</th><th class="amount">${view.text("payouts.owed")}</th><th>${view.text("payouts.since")}</th><th class="amount">${view.text("payout.in_transit")}</th></tr></thead>
    <tbody>
      @for(GatewayBalance balance : balances)
        <tr>
          <td class="long strong">${view.provider(balance.provider())} @if(balance.simulated())<span class="badge">${view.text("providers.simulated")}</span>@endif</td>
          <td class="amount" data-label="${view.text("payouts.owed")}">${view.money(balance.owed(), balance.currency())}</td>
          <td class="muted" data-label="${view.text("payouts.since")}">${balance.since() == null ? "–" : view.day(balance.since(), "day")}</td>
          <td class="amount" data-label="${view.text("payout.in_transit")}">${view.money(balance.inTransit(), balance.currency())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @if(balances.isEmpty())<p class="empty">${view.text("payouts.nothing_owed")}</p>@endif
</section>
<section class="card">
  <h2>${view.text("payouts")}</h2>
  @if(!page.data().isEmpty())@template.console.payouts.table(view = view, payouts = page.data())@endif
  @template.console.part.pager(view = view, page = page, empty = "payouts.none")
</section>
`)

@import dev.wasl.core.payouts.BankStatementResult
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param BankStatementResult result
@template.console.part.frame(view = view, section = "payouts", title = view.text("payouts.ticked"), body = @`
<div class="heading">
  <div><p><a href="${view.link("/payouts")}">${view.text("payouts")}</a></p><h1>${view.text("payouts.ticked")}</h1><p class="muted">${view.text("ledger.bank", result.bank())}</p></div>
</div>
<section class="card">
  <dl class="figures">
    <div><dt>${view.text("payouts.ticked.now")}</dt><dd>${view.number(result.deposited().size())}</dd></div>
    <div><dt>${view.text("payouts.ticked.before")}</dt><dd>${view.number(result.alreadyDeposited())}</dd></div>
    <div><dt>${view.text("payouts.unmatched")}</dt><dd>${view.number(result.unmatchedCount())}</dd></div>
  </dl>
  @if(!result.deposited().isEmpty())@template.console.payouts.table(view = view, payouts = result.deposited())@endif
</section>
@if(!result.unmatched().isEmpty())
  <section class="card">
    <h2>${view.text("payouts.unmatched")}</h2>
    <p class="inset muted">${view.text("payouts.unmatched.about")}</p>
    <table class="stacks">
      <thead><tr><th>${view.text("column.description")}</th><th>${view.text("day")}</th><th class="amount">${view.text("column.amount")}</th></tr></thead>
      <tbody>
        @for(BankStatementResult.UnmatchedCredit credit : result.unmatched())
          <tr><td class="long"><bdi>${credit.description()}</bdi></td><td class="muted">${view.day(credit.date(), "day")}</td><td class="amount">${view.money(credit.amount(), credit.currency())}</td></tr>
        @endfor
      </tbody>
    </table>
  </section>
@endif
`)

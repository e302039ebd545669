@import dev.wasl.core.reconciliation.Run
@import dev.wasl.core.reconciliation.RunFees
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Run run
@param Page<RunFees.BookedFee> page
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("reconciliation.fees"), body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/reconciliation/" + run.id())}">${view.provider(run.provider())} · @template.console.reconciliation.period(view = view, run = run)</a></p>
    <h1>${view.text("reconciliation.fees")}</h1>
  </div>
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("transaction")}</th><th class="amount">${view.text("reconciliation.fee_before")}</th><th class="amount">${view.text("reconciliation.fee_after")}</th></tr></thead>
    <tbody>
      @for(RunFees.BookedFee fee : page.data())
        <tr>
          <td class="long">
            @if(fee.payment() == null)<code>${fee.transactionId()}</code>@else<a class="row" href="${view.link("/payments/" + fee.payment())}"><code>${fee.transactionId()}</code></a>@endif
            <span class="muted">${view.text(fee.tax() ? "ledger.fee_tax" : fee.payment() == null ? "movement.fee" : "column.fee")}</span>
          </td>
          <td class="amount muted" data-label="${view.text("reconciliation.fee_before")}">${fee.before() == 0 ? "–" : view.money(fee.before(), fee.currency())}</td>
          <td class="amount" data-label="${view.text("reconciliation.fee_after")}">${view.money(fee.before() + fee.amount(), fee.currency())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "reconciliation.no_fees")
</section>
`)

@import dev.wasl.core.payouts.PayoutView
@import java.util.List
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param List<PayoutView> payouts
<table class="stacks">
  <thead><tr><th>${view.text("payouts.sent")}</th><th>${view.text("status")}</th><th class="amount">${view.text("column.amount")}</th></tr></thead>
  <tbody>
    @for(PayoutView payout : payouts)
      <tr>
        <td class="long">
          <a class="row strong" href="${view.link("/payouts/" + payout.id())}">${view.day(payout.sentAt().atZone(view.merchant().zone()).toLocalDate(), "day")}</a>
          <span class="after">${view.provider(payout.provider())}</span> @if(payout.reference() != null)<code>${payout.reference()}</code>@endif
        </td>
        <td>@template.console.part.badge(view = view, group = "payout", state = payout.status())</td>
        <td class="amount">${view.money(payout.amount(), payout.currency())}</td>
      </tr>
    @endfor
  </tbody>
</table>

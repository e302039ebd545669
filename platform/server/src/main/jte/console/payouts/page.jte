@import dev.wasl.core.domain.Payout
@import dev.wasl.core.payouts.PayoutQueries.PayoutLine
@import dev.wasl.core.payouts.PayoutView
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param PayoutView payout
@param Page<PayoutLine> page
@template.console.part.frame(view = view, section = "payouts", title = view.text("movement.payout"), body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/payouts")}">${view.text("payouts")}</a></p>
    <h1>${view.money(payout.amount(), payout.currency())} @template.console.part.badge(view = view, group = "payout", state = payout.status())</h1>
  </div>
</div>
<div class="columns">
  <div>
    <section class="card">
      <h2>${view.text("payouts.breakdown")}</h2>
      !{PayoutView.PayoutBreakdown sums = payout.breakdown();}
      !{List<String> parts = List.of("charges", "refunds", "chargebacks", "fees", "tax", "account_fees", "failed_payouts", "unexplained");}
      !{long[] amounts = {sums.charges(), sums.refunds(), sums.chargebacks(), sums.fees(), sums.tax(), sums.accountFees(), sums.failedPayouts(), sums.unexplained()};}
      <table>
        <tbody>
          @for(int i = 0; i < amounts.length; i++)
            @if(amounts[i] != 0)<tr><td>${view.text("payouts.part." + parts.get(i))}</td><td class="amount">${view.money(amounts[i], payout.currency())}</td></tr>@endif
          @endfor
        </tbody>
      </table>
    </section>
    @if(!page.data().isEmpty())
      <section class="card">
        <h2>${view.text("payouts.lines")}</h2>
        <table class="stacks">
          <thead><tr><th>${view.text("transaction")}</th><th class="amount">${view.text("column.amount")}</th><th class="amount">${view.text("payouts.kept")}</th></tr></thead>
          <tbody>
            @for(PayoutLine line : page.data())
              <tr>
                <td class="long">
                  @if(line.payment() == null)<code>${line.transactionId()}</code>@else<a class="row" href="${view.link("/payments/" + line.payment())}"><code>${line.transactionId()}</code></a>@endif
                  <span class="muted">${view.name("movement", line.type())}</span>
                </td>
                <td class="amount" data-label="${view.text("column.amount")}">${view.money(line.amount(), line.currency())}</td>
                <td class="amount muted" data-label="${view.text("payouts.kept")}">${view.money(line.fee() + line.tax(), line.currency())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
        @template.console.part.pager(view = view, page = page, empty = "payouts.none")
      </section>
    @endif
    @if(view.mayMoveMoney() && payout.reversedAt() == null)
      <form class="card form" method="post">
        <fieldset>
          <legend><h2>${view.text("payouts.change")}</h2></legend>
          @for(String action : payout.status() == Payout.Status.IN_TRANSIT ? List.of("deposit", "fail", "cancel") : List.of("fail", "cancel"))
            <label class="choice">
              <input type="radio" name="action" value="${action}" required checked="${action.equals(view.value("action"))}">
              <span><strong>${view.text("payouts." + action)}</strong><small>${view.text("payouts." + action + ".effect")}</small></span>
            </label>
          @endfor
        </fieldset>
        @template.console.part.guard(view = view)
        <div class="pair">
          <label>${view.text("day")}<input type="date" name="date" required max="${view.request().today().toString()}" value="${view.value("date", view.request().today())}"></label>
          @if(payout.status() == Payout.Status.IN_TRANSIT)<label>${view.text("payouts.bank")}<input name="bank" dir="auto" maxlength="200" placeholder="main" value="${view.value("bank")}"></label>@endif
        </div>
        <label>${view.text("payouts.reason")}<input name="reason" dir="auto" maxlength="1000" value="${view.value("reason")}"></label>
        <div class="buttons"><button class="button primary" id="confirm">${view.text("cases.confirm")}</button></div>
      </form>
    @endif
  </div>
  <section class="card">
    <h2>${view.text("details")}</h2>
    <dl class="facts">
      @template.console.part.fact(label = view.text("provider"), value = view.provider(payout.provider()))
      @template.console.part.fact(label = view.text("payouts.reference"), value = payout.reference(), code = true)
      @template.console.part.fact(label = view.text("payouts.sent"), value = view.time(payout.sentAt()))
      @template.console.part.fact(label = view.text("payouts.bank"), value = payout.bank())
      @template.console.part.fact(label = view.text("payout.deposited"), value = payout.depositedAt() == null ? null : view.day(payout.depositedAt().atZone(view.merchant().zone()).toLocalDate(), "day"))
      @template.console.part.fact(label = view.name("payout", payout.status()), value = payout.reversedAt() == null ? null : view.time(payout.reversedAt()))
      @template.console.part.fact(label = view.text("payouts.reason"), value = payout.reason())
    </dl>
  </section>
</div>
`)

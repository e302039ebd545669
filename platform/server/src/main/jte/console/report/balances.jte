@import dev.wasl.core.ledger.TrialBalances.AccountBalance
@import dev.wasl.server.console.ConsoleView
@import java.time.LocalDate
@import java.util.Currency
@import java.util.List
@param ConsoleView view
@param LocalDate at
@param List<AccountBalance> balances
@template.console.report.frame(view = view, report = "balances", body = @`
<form class="filters">
  <label>${view.text("reports.at")}<input type="date" name="at" required value="${at.toString()}"></label>
  <button class="button">${view.text("report.show")}</button>
  @template.console.part.download(view = view, path = "/reports/balances/download")
</form>
@for(Currency currency : balances.stream().map(AccountBalance::currency).distinct().toList())
  !{List<AccountBalance> rows = balances.stream().filter(row -> row.currency().equals(currency)).toList();}
  <section class="card">
    <h2>${currency.getCurrencyCode()}</h2>
    <table class="stacks">
      <thead><tr><th>${view.text("reports.account")}</th><th class="amount">${view.text("reports.debit")}</th><th class="amount">${view.text("reports.credit")}</th><th class="amount">${view.text("balance")}</th></tr></thead>
      <tbody>
        @for(AccountBalance row : rows)
          !{long balance = row.debits() - row.credits();}
          <tr>
            <td class="long strong">${view.account(row.account())}</td>
            <td class="amount" data-label="${view.text("reports.debit")}">${view.money(row.debits(), currency)}</td>
            <td class="amount" data-label="${view.text("reports.credit")}">${view.money(row.credits(), currency)}</td>
            <td class="amount strong" data-label="${view.text("balance")}">${view.money(Math.abs(balance), currency)}@if(balance != 0) <span class="muted">${view.text(balance > 0 ? "reports.debit" : "reports.credit")}</span>@endif</td>
          </tr>
        @endfor
        <tr class="total">
          <td class="long">${view.text("reports.total")}</td>
          <td class="amount" data-label="${view.text("reports.debit")}">${view.money(rows.stream().mapToLong(AccountBalance::debits).sum(), currency)}</td>
          <td class="amount" data-label="${view.text("reports.credit")}">${view.money(rows.stream().mapToLong(AccountBalance::credits).sum(), currency)}</td>
          <td></td>
        </tr>
      </tbody>
    </table>
  </section>
@endfor
@if(balances.isEmpty())<section class="card"><p class="empty">${view.text("nothing")}</p></section>@endif
`)

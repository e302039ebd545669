@import dev.wasl.core.ledger.JournalEntries.JournalEntry
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import java.time.LocalDate
@param ConsoleView view
@param LocalDate from
@param LocalDate to
@param Page<JournalEntry> page
@template.console.report.frame(view = view, report = "journal", body = @`
<form class="filters">
  <label>${view.text("from")}<input type="date" name="from" required value="${from.toString()}"></label>
  <label>${view.text("to")}<input type="date" name="to" required value="${to.toString()}"></label>
  <button class="button">${view.text("report.show")}</button>
  @template.console.part.download(view = view, path = "/reports/journal/download", hledger = true)
</form>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("wallets.entry")}</th><th class="amount">${view.text("amount")}</th><th>${view.text("reports.debit")}</th><th>${view.text("reports.credit")}</th><th>${view.text("time")}</th></tr></thead>
    <tbody>
      @for(JournalEntry entry : page.data())
        <tr>
          <td class="answer">
            @if(entry.payment() == null)
              <span class="strong">${view.name("entry", entry.kind())}</span>
            @else
              <a class="row" href="${view.link("/payments/" + entry.payment())}">${view.name("entry", entry.kind())} <bdi>${entry.order()}</bdi></a>
            @endif
            @if(entry.reason() != null)<small><bdi>${entry.reason()}</bdi></small>@endif
          </td>
          <td class="amount strong">${view.money(entry.amount(), entry.currency())}</td>
          <td data-label="${view.text("reports.debit")}">${view.account(entry.debit())}</td>
          <td data-label="${view.text("reports.credit")}">${view.account(entry.credit())}</td>
          <td class="muted time">${view.time(entry.occurredAt())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "reports.none")
</section>
`)

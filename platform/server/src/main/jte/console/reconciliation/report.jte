@import dev.wasl.core.ledger.DailyReport
@import dev.wasl.server.console.ConsoleView
@import java.time.LocalDate
@import java.util.List
@param ConsoleView view
@param LocalDate date
@param List<DailyReport.Row> rows
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("report"), body = @`
<div class="heading">
  <div><h1>${view.text("report")}</h1><p class="muted">${view.text("report.about", view.day(date, "day"))}</p></div>
  @if(view.mayMoveMoney())<a class="button" href="${view.link("/reconciliation/report.csv", "date", date.toString())}">${view.text("export")}</a>@endif
</div>
<form class="filters">
  <label>${view.text("day")}<input type="date" name="date" required value="${date.toString()}"></label>
  <button class="button">${view.text("report.show")}</button>
</form>
!{List<String> columns = List.of("gross", "held", "refunds", "fees", "disputes", "net");}
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("provider")}</th>@for(String column : columns)<th class="amount">${view.text("report." + column)}</th>@endfor</tr></thead>
    <tbody>
      @for(DailyReport.Row row : rows)
        !{long[] amounts = {row.gross(), row.held(), row.refunds(), row.fees(), row.disputes(), row.net()};}
        <tr>
          <td class="long strong">${view.provider(row.provider())} @if(row.simulated())<span class="badge">${view.text("providers.simulated")}</span>@endif</td>
          @for(int i = 0; i < amounts.length; i++)
            <td class="amount ${i == amounts.length - 1 ? "strong" : amounts[i] == 0 ? "muted" : ""}" data-label="${view.text("report." + columns.get(i))}">${view.money(amounts[i], row.currency())}</td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
  @if(rows.isEmpty())<p class="empty">${view.text("report.none")}</p>@endif
</section>
`)

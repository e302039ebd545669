@import dev.wasl.core.ledger.DailyReport
@import dev.wasl.server.console.desk.Screen
@import java.time.LocalDate
@import java.util.List
@param Screen screen
@param LocalDate date
@param boolean complete
@param List<DailyReport.Row> rows
@template.console.part.frame(screen = screen, section = "reconciliation", title = screen.say("report"), body = @`
<div class="heading">
  <div><h1>${screen.say("report")}</h1><p class="muted">${screen.say("report.about", screen.day(date, "day"))}</p></div>
  @if(screen.mayMoveMoney())<a class="button" href="${screen.link("/reconciliation/report.csv", "date", date.toString())}">${screen.say("export")}</a>@endif
</div>
@if(!complete)<p class="note warn">${screen.say("overview.counting")}</p>@endif
<form class="filters">
  <label>${screen.say("day")}<input type="date" name="date" required value="${date.toString()}"></label>
  <button class="button">${screen.say("report.show")}</button>
</form>
!{List<String> columns = List.of("gross", "held", "refunds", "fees", "disputes", "net");}
<section class="card">
  <table class="stacks">
    <thead><tr><th>${screen.say("provider")}</th>@for(String column : columns)<th class="amount">${screen.say("report." + column)}</th>@endfor</tr></thead>
    <tbody>
      @for(DailyReport.Row row : rows)
        !{long[] amounts = {row.gross(), row.held(), row.refunds(), row.fees(), row.disputes(), row.net()};}
        <tr>
          <td class="long strong">${screen.provider(row.provider())} @if(row.simulated())<span class="badge">${screen.say("providers.simulated")}</span>@endif</td>
          @for(int i = 0; i < amounts.length; i++)
            <td class="amount ${i == amounts.length - 1 ? "strong" : amounts[i] == 0 ? "muted" : ""}" data-label="${screen.say("report." + columns.get(i))}">${screen.money(amounts[i], row.currency())}</td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
  @if(rows.isEmpty())<p class="empty">${screen.say("report.none")}</p>@endif
</section>
`)

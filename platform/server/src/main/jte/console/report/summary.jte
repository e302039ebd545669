@import dev.wasl.core.ledger.Summary
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@import java.util.stream.Stream
@param ConsoleView view
@param Summary summary
!{boolean byMonth = view.value("by").equals("month");}
@template.console.report.frame(view = view, report = "summary", body = @`
<form class="filters">
  <label>${view.text("from")}<input type="date" name="from" required value="${summary.from().toString()}"></label>
  <label>${view.text("to")}<input type="date" name="to" required value="${summary.to().toString()}"></label>
  <label>${view.text("reports.rows")}
    <select name="by">
      <option value="day">${view.text("reports.by.day")}</option>
      <option value="month" selected="${byMonth}">${view.text("reports.by.month")}</option>
    </select>
  </label>
  @template.console.part.providers(view = view, optional = true, others = List.of("outside"))
  <button class="button">${view.text("report.show")}</button>
  @template.console.part.download(view = view, path = "/reports/download")
</form>
@if(summary.data().isEmpty())
  <section class="card"><p class="empty">${view.text("reports.none")}</p></section>
@else
  @template.console.report.rows(view = view, title = view.text("reports.whole"), rows = Stream.concat(summary.providers().stream(), summary.totals().stream()).toList())
  @template.console.report.rows(view = view, title = view.text(byMonth ? "reports.by.month" : "reports.by.day"), rows = summary.data())
@endif
`)

@import dev.wasl.server.console.ConsoleView
@import gg.jte.Content
@import java.util.List
@param ConsoleView view
@param String report
@param Content body
@template.console.part.frame(view = view, section = "reports", title = view.text("reports." + report), body = @`
<div class="heading">
  <div><h1>${view.text("reports." + report)}</h1><p class="muted">${view.text("reports." + report + ".about")}</p></div>
  <div class="tabs">
    @for(String each : List.of("summary", "balances", "journal"))
      @template.console.part.tab(href = view.link(each.equals("summary") ? "/reports" : "/reports/" + each), current = each.equals(report), label = view.text("reports." + each))
    @endfor
  </div>
</div>
${body}
`)

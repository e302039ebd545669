@import dev.wasl.server.console.ConsoleView
@import gg.jte.Content
@import java.util.List
@param ConsoleView view
@param String tab
@param String title
@param Content body
@template.console.part.frame(view = view, section = "settings", title = title, body = @`
  @if(!view.isAcrossMerchants())
    <div class="tabs">
      @for(String each : view.merchant().stored() ? List.of("business", "accounts", "ways", "endpoints", "keys", "team") : List.of("business", "team"))
        @template.console.part.tab(href = view.link(each.equals("business") ? "/settings" : "/settings/" + each), current = each.equals(tab), label = view.text(each))
      @endfor
    </div>
  @endif
  ${body}
`)

@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.DeliveryPages
@param ConsoleView view
@param boolean onlyFailed
@param Page<DeliveryPages.Row> page
@template.console.part.frame(view = view, section = "deliveries", title = view.text("deliveries"), body = @`
<div class="heading">
  <div><h1>${view.text("deliveries")}</h1><p class="muted">${view.text("deliveries.about")}</p></div>
  <div class="tabs">
    @template.console.part.tab(href = view.link("/deliveries"), current = !onlyFailed, label = view.text("all"))
    @template.console.part.tab(href = view.link("/deliveries?show=failed"), current = onlyFailed, label = view.text("deliveries.failed"))
  </div>
  @if(view.isAdmin() && !view.merchant().endpoints().isEmpty())<a class="button" href="${view.link("/deliveries/replay")}">${view.text("replay.title")}</a>@endif
</div>
<section class="card">
  @template.console.delivery.attempts(view = view, attempts = page.data())
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

@import dev.wasl.core.support.Page
@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.web.ConsoleView
@param ConsoleView view
@param boolean onlyFailed
@param Page<DeliveriesRecord> page
@template.console.part.frame(view = view, section = "deliveries", title = view.say("deliveries"), body = @`
<div class="heading">
  <div><h1>${view.say("deliveries")}</h1><p class="muted">${view.say("deliveries.about")}</p></div>
  <div class="tabs">
    @template.console.part.tab(href = view.link("/deliveries"), current = !onlyFailed, label = view.say("all"))
    @template.console.part.tab(href = view.link("/deliveries?show=failed"), current = onlyFailed, label = view.say("deliveries.failed"))
  </div>
  @if(view.isAdmin() && !view.merchant().endpoints().isEmpty())<a class="button" href="${view.link("/deliveries/replay")}">${view.say("replay.title")}</a>@endif
</div>
<section class="card">
  @template.console.delivery.attempts(view = view, attempts = page.data())
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

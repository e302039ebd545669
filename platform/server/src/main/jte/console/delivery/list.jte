@import dev.wasl.core.request.Page
@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param boolean onlyFailed
@param Page<DeliveriesRecord> page
@template.console.part.frame(screen = screen, section = "deliveries", title = screen.say("deliveries"), body = @`
<div class="heading">
  <div><h1>${screen.say("deliveries")}</h1><p class="muted">${screen.say("deliveries.about")}</p></div>
  <div class="tabs">
    @template.console.part.tab(href = screen.link("/deliveries"), current = !onlyFailed, label = screen.say("all"))
    @template.console.part.tab(href = screen.link("/deliveries?show=failed"), current = onlyFailed, label = screen.say("deliveries.failed"))
  </div>
  @if(screen.isAdmin() && !screen.merchant().endpoints().isEmpty())<a class="button" href="${screen.link("/deliveries/replay")}">${screen.say("replay.title")}</a>@endif
</div>
<section class="card">
  @template.console.delivery.attempts(screen = screen, attempts = page.data())
  @template.console.part.pager(screen = screen, page = page, empty = "nothing")
</section>
`)

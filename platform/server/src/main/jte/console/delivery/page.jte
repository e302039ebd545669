@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.web.ConsoleView
@import java.util.List
@import java.util.Optional
@param ConsoleView view
@param DeliveriesRecord delivery
@param Optional<String> payment
@param String event
@param List<DeliveriesRecord> attempts
@template.console.part.frame(view = view, section = "deliveries", title = delivery.getEventType(), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${view.link("/deliveries")}">${view.say("deliveries")}</a> / <code>${delivery.getEventId()}</code></p>
    <h1>${view.name("event", delivery.getEventType())}</h1>
  </div>
  @if(payment.isPresent())<a class="button" href="${view.link("/payments/" + payment.get())}">${view.say("deliveries.payment")}</a>@endif
  @if(view.isAdmin())
    <form method="post">
      @template.console.part.guard(view = view)
      <button class="button primary" id="replay">${view.say("replay.one")}</button>
    </form>
  @endif
</div>
<section class="card">
  <h2>${view.say("deliveries.attempts")}</h2>
  @template.console.delivery.attempts(view = view, attempts = attempts)
</section>
<section class="card">
  <h2>${view.say("deliveries.body")}</h2>
  <div class="inset"><pre>${event}</pre></div>
</section>
`)

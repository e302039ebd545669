@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.desk.Screen
@import java.util.List
@import java.util.Optional
@param Screen screen
@param DeliveriesRecord delivery
@param Optional<String> payment
@param String event
@param List<DeliveriesRecord> attempts
@template.console.part.frame(screen = screen, section = "deliveries", title = delivery.getEventType(), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${screen.link("/deliveries")}">${screen.say("deliveries")}</a> / <code>${delivery.getEventId()}</code></p>
    <h1>${screen.name("event", delivery.getEventType())}</h1>
  </div>
  @if(payment.isPresent())<a class="button" href="${screen.link("/payments/" + payment.get())}">${screen.say("deliveries.payment")}</a>@endif
  @if(screen.isAdmin())
    <form method="post">
      @template.console.part.guard(screen = screen)
      <button class="button primary" id="replay">${screen.say("replay.one")}</button>
    </form>
  @endif
</div>
<section class="card">
  <h2>${screen.say("deliveries.attempts")}</h2>
  @template.console.delivery.attempts(screen = screen, attempts = attempts)
</section>
<section class="card">
  <h2>${screen.say("deliveries.body")}</h2>
  <div class="inset"><pre>${event}</pre></div>
</section>
`)

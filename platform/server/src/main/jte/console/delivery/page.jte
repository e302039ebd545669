@import dev.wasl.core.deliveries.DeliveryLog
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.DeliveryPages
@import java.util.List
@import java.util.Optional
@param ConsoleView view
@param DeliveryLog.Attempt delivery
@param Optional<String> payment
@param String event
@param List<DeliveryPages.Row> attempts
@param List<String> targets
@template.console.part.frame(view = view, section = "deliveries", title = view.name("event", delivery.eventType()), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${view.link("/deliveries")}">${view.text("deliveries")}</a> / <code>${delivery.eventId()}</code></p>
    <h1>${view.name("event", delivery.eventType())}</h1>
  </div>
  @if(payment.isPresent())<a class="button" href="${view.link("/payments/" + payment.get())}">${view.text("deliveries.payment")}</a>@endif
  @if(view.isAdmin() && !targets.isEmpty())
    <form method="post">
      @template.console.part.guard(view = view)
      <button class="button primary" id="replay">${view.text("replay.to", String.join(", ", targets))}</button>
    </form>
  @endif
</div>
<section class="card">
  <h2>${view.text("deliveries.attempts")}</h2>
  @template.console.delivery.attempts(view = view, attempts = attempts)
</section>
<section class="card">
  <h2>${view.text("deliveries.body")}</h2>
  <div class="inset"><pre>${event}</pre></div>
</section>
`)

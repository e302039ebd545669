@import dev.wasl.core.deliveries.DeliveryLog
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@import java.util.Optional
@param ConsoleView view
@param DeliveryLog.Attempt delivery
@param Optional<String> payment
@param String event
@param List<DeliveryLog.Attempt> attempts
@template.console.part.frame(view = view, section = "deliveries", title = delivery.eventType(), body = @`
<div class="heading">
  <div>
    <p class="muted"><a href="${view.link("/deliveries")}">${view.text("deliveries")}</a> / <code>${delivery.eventId()}</code></p>
    <h1>${view.name("event", delivery.eventType())}</h1>
  </div>
  @if(payment.isPresent())<a class="button" href="${view.link("/payments/" + payment.get())}">${view.text("deliveries.payment")}</a>@endif
  @if(view.isAdmin())
    <form method="post">
      @template.console.part.guard(view = view)
      <button class="button primary" id="replay">${view.text("replay.one")}</button>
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

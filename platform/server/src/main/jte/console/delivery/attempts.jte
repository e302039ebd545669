@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.delivery.DeliveryPages
@import dev.wasl.server.console.web.ConsoleView
@import java.util.List
@param ConsoleView view
@param List<DeliveriesRecord> attempts
<table class="stacks">
  <thead><tr><th>${view.say("deliveries.event")}</th><th>${view.say("status")}</th><th>${view.say("deliveries.answer")}</th><th class="wide">${view.say("endpoint")}</th><th class="wide">${view.say("deliveries.attempt")}</th><th>${view.say("time")}</th></tr></thead>
  <tbody>
    @for(DeliveriesRecord attempt : attempts)
      <tr>
        <td><a class="row" href="${view.link("/deliveries/" + attempt.getId())}"><code>${attempt.getEventType()}</code></a></td>
        <td>@template.console.part.badge(view = view, group = "delivery", state = attempt.getOutcome())</td>
        <td class="answer"><code>${attempt.getAnswer()}</code></td>
        <td class="muted wide"><bdi>${DeliveryPages.hostOf(view, attempt.getEndpoint())}</bdi></td>
        <td class="muted wide">${attempt.getAttempt()}</td>
        <td class="muted time">${view.time(attempt.getAttemptedAt())}</td>
      </tr>
    @endfor
  </tbody>
</table>

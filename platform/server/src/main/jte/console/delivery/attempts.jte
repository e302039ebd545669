@import dev.wasl.core.schema.tables.records.DeliveriesRecord
@import dev.wasl.server.console.delivery.DeliveryPages
@import dev.wasl.server.console.desk.Screen
@import java.util.List
@param Screen screen
@param List<DeliveriesRecord> attempts
<table class="stacks">
  <thead><tr><th>${screen.say("deliveries.event")}</th><th>${screen.say("status")}</th><th>${screen.say("deliveries.answer")}</th><th class="wide">${screen.say("endpoint")}</th><th class="wide">${screen.say("deliveries.attempt")}</th><th>${screen.say("time")}</th></tr></thead>
  <tbody>
    @for(DeliveriesRecord attempt : attempts)
      <tr>
        <td><a class="row" href="${screen.link("/deliveries/" + attempt.getId())}"><code>${attempt.getEventType()}</code></a></td>
        <td>@template.console.part.badge(screen = screen, group = "delivery", state = attempt.getOutcome())</td>
        <td class="answer"><code>${attempt.getAnswer()}</code></td>
        <td class="muted wide"><bdi>${DeliveryPages.hostOf(screen, attempt.getEndpoint())}</bdi></td>
        <td class="muted wide">${attempt.getAttempt()}</td>
        <td class="muted time">${screen.time(attempt.getAttemptedAt())}</td>
      </tr>
    @endfor
  </tbody>
</table>

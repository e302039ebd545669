@import dev.wasl.core.deliveries.DeliveryLog
@import dev.wasl.server.console.DeliveryPages
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param List<DeliveryPages.Row> attempts
<table class="stacks">
  <thead><tr><th>${view.text("deliveries.event")}</th><th>${view.text("status")}</th><th>${view.text("deliveries.answer")}</th><th class="wide">${view.text("endpoint")}</th><th class="wide">${view.text("deliveries.attempt")}</th><th>${view.text("time")}</th></tr></thead>
  <tbody>
    @for(DeliveryPages.Row row : attempts)
      !{DeliveryLog.Attempt attempt = row.attempt();}
      <tr>
        <td>
          <a class="row" href="${view.link("/deliveries/" + attempt.id())}">${view.name("event", attempt.eventType())}</a>
          @if(row.subject().isPresent())@template.console.part.subject(view = view, subject = row.subject().get())@endif
        </td>
        <td>
          @template.console.part.badge(view = view, group = "delivery", state = attempt.outcome())
          @if(row.deliveredLater())<span class="badge" data-state="delivered">${view.text("delivery.later")}</span>@endif
        </td>
        <td class="answer"><code>${attempt.response()}</code></td>
        <td class="muted wide"><bdi>${DeliveryPages.hostOf(view, attempt.endpoint())}</bdi></td>
        <td class="muted wide">${attempt.number()}</td>
        <td class="muted time">${view.time(attempt.at())}</td>
      </tr>
    @endfor
  </tbody>
</table>

@import dev.wasl.core.text.Names
@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.payment.Timeline
@import java.util.List
@param Screen screen
@param List<Timeline.Moment> moments
<ol class="timeline">
  @for(Timeline.Moment moment : moments)
    <li class="${Names.of(moment.kind())}" data-state="${moment.state()}">
      <strong>${moment.title()}</strong>
      <time class="muted" datetime="${moment.at().toString()}">${screen.exactTime(moment.at())}</time>
      <p class="details muted">@for(String detail : moment.details())<span><bdi>${detail}</bdi></span>@endfor</p>
      @if(moment.raw().isPresent())
        <details><summary>${screen.say("timeline.raw")}</summary><pre>${moment.raw().get()}</pre></details>
      @endif
    </li>
  @endfor
</ol>

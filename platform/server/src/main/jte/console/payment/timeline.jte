@import dev.wasl.core.notices.StoredNotice
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.web.ConsoleView
@import dev.wasl.server.console.payment.Timeline
@import gg.jte.Content
@param ConsoleView view
@param Timeline timeline
@param boolean withContent = true
@if(timeline.omitted() > 0)<p class="inset muted" id="omitted">${view.say("timeline.omitted", timeline.omitted())}</p>@endif
<ol class="timeline">
  @for(Timeline.Moment moment : timeline.moments())
    <li class="${EnumNames.of(moment.kind())}" data-state="${moment.state()}">
      <strong>${moment.title()}</strong>
      <time class="muted" datetime="${moment.at().toString()}">${view.exactTime(moment.at())}</time>
      <p class="details muted">@for(String detail : moment.details())<span><bdi>${detail}</bdi></span>@endfor</p>
      @if(withContent && moment.notice().isPresent())
        !{StoredNotice notice = moment.notice().get();}
        !{Content text = timeline.inline(notice).orElse(null);}
        @if(text == null)
          <p><a href="${timeline.link(notice)}">${view.say("timeline.open", Math.max(1, notice.size() / 1000))}</a></p>
        @else
          <details><summary>${view.say("timeline.raw")}</summary><pre>${text}</pre></details>
        @endif
      @endif
    </li>
  @endfor
</ol>

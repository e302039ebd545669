@import dev.wasl.core.notices.StoredNotice
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.payment.Timeline
@import gg.jte.Content
@param ConsoleView view
@param Timeline timeline
@param boolean withContent = true
@if(timeline.omitted() > 0)<p class="inset muted" id="omitted">${view.text("timeline.omitted", timeline.omitted())}</p>@endif
<ol class="timeline">
  @for(Timeline.Item item : timeline.items())
    <li class="${EnumNames.of(item.kind())}" data-state="${item.state()}">
      <strong>${item.title()}</strong>
      <time class="muted" datetime="${item.at().toString()}">${view.exactTime(item.at())}</time>
      <p class="details muted">@for(String detail : item.details())<span><bdi>${detail}</bdi></span>@endfor</p>
      @if(withContent && item.notice().isPresent())
        !{StoredNotice notice = item.notice().get();}
        !{Content text = timeline.inline(notice).orElse(null);}
        @if(text == null)
          <p><a href="${timeline.link(notice)}">${view.text("timeline.open", Math.max(1, notice.size() / 1000))}</a></p>
        @else
          <details><summary>${view.text("timeline.raw")}</summary><pre>${text}</pre></details>
        @endif
      @endif
    </li>
  @endfor
</ol>

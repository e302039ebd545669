@import dev.wasl.core.request.Page
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Page<?> page
@param String empty
@if(page.data().isEmpty())
  <p class="empty">${screen.say(page.next() == null ? empty : "page.none_yet")}</p>
@endif
@if(page.next() != null || !screen.value("after").isEmpty())
  <div class="pager">
    @if(!screen.value("after").isEmpty())<a class="button" href="${screen.with("after", "")}">${screen.say("page.first")}</a>@endif
    @if(page.next() != null)<a class="button" rel="next" href="${screen.with("after", page.next())}">${screen.say("page.next")}</a>@endif
  </div>
@endif

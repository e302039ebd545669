@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Page<?> page
@param String empty
@if(page.data().isEmpty())
  <p class="empty">${view.text(page.next() == null ? empty : "page.none_yet")}</p>
@endif
@if(page.next() != null || !view.value("after").isEmpty())
  <div class="pager">
    @if(!view.value("after").isEmpty())<a class="button" href="${view.with("after", "")}">${view.text("page.first")}</a>@endif
    @if(page.next() != null)<a class="button" rel="next" href="${view.with("after", page.next())}">${view.text("page.next")}</a>@endif
  </div>
@endif

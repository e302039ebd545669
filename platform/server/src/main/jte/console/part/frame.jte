@import dev.wasl.server.console.ConsoleRouter
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.page.Language
@import gg.jte.Content
@import java.util.List
@param ConsoleView view
@param String section
@param String title
@param Content body
@template.console.part.shell(messages = view.messages(), root = view.root(), title = title, body = @`
<a class="skip button" href="#main">${view.text("skip")}</a>
@if(!view.merchant().live())
  <p class="test-mode"><strong>${view.text("test_mode")}</strong> ${view.text("test_mode.note")}</p>
@endif
<div class="frame">
  <aside>
    <details class="merchants">
      <summary><img src="${view.root()}/assets/icon.svg" alt="" width="28" height="28"><bdi>${view.merchant().id()}</bdi></summary>
      <div class="menu">
        @for(String merchant : view.merchants())
          <a href="${view.root()}${ConsoleRouter.home(merchant)}"><bdi>${merchant}</bdi></a>
        @endfor
      </div>
    </details>
    <nav aria-label="${view.text("sections")}">
      @for(String each : List.of("overview", "payments", "links", "cases", "reconciliation", "deliveries", "wallets", "providers", "activity"))
        @if(view.isAdmin() || !each.equals("activity"))
          <a href="${view.link(each.equals("overview") ? "" : "/" + each)}" aria-current="${each.equals(section) ? "page" : null}">
            @template.console.part.icon(view = view, name = each)
            ${view.text(each)}
            !{String open = each.equals("cases") ? view.openCases() : "0";}
            @if(!open.equals("0"))<span class="count" dir="ltr">${open}</span>@endif
          </a>
        @endif
      @endfor
    </nav>
  </aside>
  <header>
    <form role="search" action="${view.link("/payments")}">
      @template.console.part.icon(view = view, name = "search")
      <input type="search" id="search" name="q" value="${view.value("q")}" maxlength="200" autocomplete="off" placeholder="${view.text("search.hint")}" aria-label="${view.text("search")}">
      <kbd aria-hidden="true">/</kbd>
    </form>
    !{Language other = view.messages().language().other();}
    <a href="${view.with("lang", other.code())}" lang="${other.code()}">${other.ownName()}</a>
    <span class="muted wide"><bdi>${view.request().operator().name()}</bdi> · ${view.name("role", view.request().operator().role())}</span>
    <form method="post" action="${view.root()}/console/logout">
      <input type="hidden" name="csrf" value="${view.csrfToken()}">
      <button class="button" id="logout">${view.text("logout")}</button>
    </form>
  </header>
  <main id="main">
    @if(view.request().problem() != null)
      <p class="note bad" role="alert"><strong>${view.name("problem", view.request().problem().code())}</strong> <bdi>${view.request().problem().getMessage()}</bdi></p>
    @elseif(view.done().isPresent())
      <p class="note good" role="status">${view.done().get()}</p>
    @endif
    ${body}
    <footer class="muted">${view.text("zone", view.merchant().zone())}</footer>
  </main>
</div>
`)

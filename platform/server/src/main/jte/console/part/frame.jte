@import dev.wasl.server.console.desk.Desk
@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.page.Language
@import gg.jte.Content
@import java.util.List
@param Screen screen
@param String section
@param String title
@param Content body
@template.console.part.shell(words = screen.words(), root = screen.root(), title = title, body = @`
<a class="skip button" href="#main">${screen.say("skip")}</a>
@if(!screen.merchant().live())
  <p class="test-mode"><strong>${screen.say("test_mode")}</strong> ${screen.say("test_mode.note")}</p>
@endif
<div class="frame">
  <aside>
    <details class="merchants">
      <summary><img src="${screen.root()}/assets/icon.svg" alt="" width="28" height="28"><bdi>${screen.merchant().id()}</bdi></summary>
      <div class="menu">
        @for(String merchant : screen.merchants())
          <a href="${screen.root()}${Desk.home(merchant)}"><bdi>${merchant}</bdi></a>
        @endfor
      </div>
    </details>
    <nav aria-label="${screen.say("sections")}">
      @for(String each : List.of("overview", "payments", "cases", "reconciliation", "deliveries", "wallets", "providers", "activity"))
        @if(screen.isAdmin() || !each.equals("activity"))
          <a href="${screen.link(each.equals("overview") ? "" : "/" + each)}" aria-current="${each.equals(section) ? "page" : null}">
            @template.console.part.icon(screen = screen, name = each)
            ${screen.say(each)}
            !{String open = each.equals("cases") ? screen.openCases() : "0";}
            @if(!open.equals("0"))<span class="count" dir="ltr">${open}</span>@endif
          </a>
        @endif
      @endfor
    </nav>
  </aside>
  <header>
    <form role="search" action="${screen.link("/payments")}">
      @template.console.part.icon(screen = screen, name = "search")
      <input type="search" id="search" name="q" value="${screen.value("q")}" maxlength="200" autocomplete="off" placeholder="${screen.say("search.hint")}" aria-label="${screen.say("search")}">
      <kbd aria-hidden="true">/</kbd>
    </form>
    !{Language other = screen.words().language().other();}
    <a href="${screen.with("lang", other.code())}" lang="${other.code()}">${other.ownName()}</a>
    <span class="muted wide"><bdi>${screen.visit().operator().name()}</bdi> · ${screen.name("role", screen.visit().operator().role())}</span>
    <form method="post" action="${screen.root()}/console/logout">
      <input type="hidden" name="csrf" value="${screen.csrfToken()}">
      <button class="button" id="logout">${screen.say("logout")}</button>
    </form>
  </header>
  <main id="main">
    @if(screen.visit().problem() != null)
      <p class="note bad" role="alert"><strong>${screen.name("problem", screen.visit().problem().code())}</strong> <bdi>${screen.visit().problem().getMessage()}</bdi></p>
    @elseif(screen.done().isPresent())
      <p class="note good" role="status">${screen.done().get()}</p>
    @endif
    ${body}
    <footer class="muted">${screen.say("zone", screen.merchant().zone())}</footer>
  </main>
</div>
`)

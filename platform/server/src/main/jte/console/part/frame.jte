@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.page.Language
@import gg.jte.Content
@param ConsoleView view
@param String section
@param String title
@param Content body
@template.console.part.shell(messages = view.messages(), root = view.root(), title = title, body = @`
<a class="skip button" href="#main">${view.text("skip")}</a>
@if(!view.isAcrossMerchants() && !view.merchant().live())
  <p class="test-mode" role="status"><strong>${view.text("test_mode")}</strong> ${view.text("test_mode.note")}</p>
@endif
<div class="frame">
  <aside>
    <div class="merchant">
        <img src="${view.root()}/assets/icon.svg" alt="" width="28" height="28">
        <div>
          <bdi class="clamped">${view.isAcrossMerchants() ? view.text("product") : view.merchant().brand().name()}</bdi>
          @if(!view.isAcrossMerchants() && view.hasManyMerchants())<a id="all-merchants" href="${view.root()}/console/merchants">${view.text("merchants.all")}</a>@endif
        </div>
      </div>
    <nav aria-label="${view.text("sections")}">
      @for(String each : view.sections())
          <a href="${view.link(each.equals("overview") ? "" : "/" + each)}" aria-current="${each.equals(section) ? "page" : null}">
            @template.console.part.icon(view = view, name = each)
            ${view.text(each)}
            !{String open = each.equals("cases") && !view.isAcrossMerchants() ? view.openCases() : "0";}
            @if(!open.equals("0"))<span class="count" dir="ltr">${open}</span>@endif
          </a>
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
    <a id="profile" href="${view.root()}/console/profile" aria-label="${view.text("profile")}: ${view.request().operator().name()}">
        @template.console.part.icon(view = view, name = "profile")
        <span class="wide"><bdi>${view.request().operator().name()}</bdi> · ${view.name("role", view.request().operator().role())}</span>
      </a>
    <form method="post" action="${view.root()}/console/logout">
      <input type="hidden" name="csrf" value="${view.csrfToken()}">
      <button class="button" id="logout">${view.text("logout")}</button>
    </form>
  </header>
  <main id="main">
    @if(!view.isAcrossMerchants() && view.merchant().suspended())<p class="note warn" id="suspended">${view.text("business.suspended")}</p>@endif
    @if(view.request().problem() != null)
      <p class="note bad" role="alert">@if(view.advice().isPresent())<strong>${view.advice().get()}</strong>@if(view.messages().language() == Language.ENGLISH && !view.request().problem().fields().contains("amount")) (${view.request().problem().getMessage()})@endif@else<strong>${view.name("problem", view.request().problem().code())}</strong> <bdi>${view.request().problem().getMessage()}</bdi>@endif</p>
    @elseif(view.done().isPresent())
      <p class="note good" role="status">${view.done().get()}</p>
    @endif
    ${body}
    <footer class="muted">${view.text("zone", view.request().zone())}</footer>
  </main>
</div>
`)

@import dev.wasl.server.page.Language
@import dev.wasl.server.page.Messages
@param Messages messages
@param String root
@param String csrf
@param String form
@param String next
@param String name
@param String error
@template.console.part.shell(messages = messages, root = root, title = messages.get("login"), body = @`
<main class="alone">
  <p class="brand"><img src="${root}/assets/icon.svg" alt="" width="36" height="36">${messages.get("product")}</p>
  <form class="card form" method="post">
    <h1>${messages.get(form + ".title")}</h1>
    @if(!error.isEmpty())<p class="note bad" role="alert">${messages.get(error)}</p>@endif
    <input type="hidden" name="csrf" value="${csrf}">
    @if(form.equals("login"))
        <label>${messages.get("login.name")}<input name="name" value="${name}" dir="auto" autocomplete="username" autocapitalize="none" required autofocus></label>
        <label>${messages.get("login.password")}<input name="password" type="password" dir="ltr" autocomplete="current-password" required></label>
      @elseif(form.equals("code"))
        <label>${messages.get("code.label")}<input name="code" dir="ltr" autocomplete="one-time-code" autocapitalize="none" required autofocus><small>${messages.get("code.lost")}</small></label>
      @endif
      <button class="button primary">${messages.get(form.equals("logout") ? "logout" : "login")}</button>
  </form>
  !{Language other = messages.language().other();}
  @if(!form.equals("logout"))<a href="?lang=${other.code()}${next}" lang="${other.code()}">${other.ownName()}</a>@endif
</main>
`)

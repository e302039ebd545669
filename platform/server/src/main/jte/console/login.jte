@import dev.wasl.server.page.Language
@import dev.wasl.server.page.Messages
@param Messages messages
@param String root
@param String csrf
@param String next
@param String name
@param String error
@template.console.part.shell(messages = messages, root = root, title = messages.get("login"), body = @`
<main class="alone">
  <p class="brand"><img src="${root}/assets/icon.svg" alt="" width="36" height="36">${messages.get("product")}</p>
  <form class="card form" method="post">
    <h1>${messages.get("login.title")}</h1>
    @if(!error.isEmpty())<p class="note bad" role="alert">${messages.get(error)}</p>@endif
    <input type="hidden" name="csrf" value="${csrf}">
    <label>${messages.get("login.name")}<input name="name" value="${name}" dir="ltr" autocomplete="username" autocapitalize="none" required autofocus></label>
    <label>${messages.get("login.password")}<input name="password" type="password" dir="ltr" autocomplete="current-password" required></label>
    <button class="button primary">${messages.get("login")}</button>
  </form>
  !{Language other = messages.language().other();}
  <a href="?lang=${other.code()}${next}" lang="${other.code()}">${other.ownName()}</a>
</main>
`)

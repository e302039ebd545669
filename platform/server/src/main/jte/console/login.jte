@import dev.wasl.server.page.Language
@import dev.wasl.server.page.Messages
@param Messages words
@param String root
@param String csrf
@param String next
@param String name
@param String complaint
@template.console.part.shell(words = words, root = root, title = words.get("login"), body = @`
<main class="alone">
  <p class="brand"><img src="${root}/assets/icon.svg" alt="" width="36" height="36">${words.get("product")}</p>
  <form class="card form" method="post">
    <h1>${words.get("login.title")}</h1>
    @if(!complaint.isEmpty())<p class="note bad" role="alert">${words.get(complaint)}</p>@endif
    <input type="hidden" name="csrf" value="${csrf}">
    <label>${words.get("login.name")}<input name="name" value="${name}" dir="ltr" autocomplete="username" autocapitalize="none" required autofocus></label>
    <label>${words.get("login.password")}<input name="password" type="password" dir="ltr" autocomplete="current-password" required></label>
    <button class="button primary">${words.get("login")}</button>
  </form>
  !{Language other = words.language().other();}
  <a href="?lang=${other.code()}${next}" lang="${other.code()}">${other.ownName()}</a>
</main>
`)

@import dev.wasl.server.page.Messages
@param Messages messages
@param boolean unknown
@param String root
!{var trouble = unknown ? "unknown" : "unavailable";}
@template.sheet(language = messages.language(), title = messages.get(trouble + ".title"), root = root,
    otherLanguage = "?lang=" + messages.language().other().code(), head = @`
  @if(!unknown)<meta http-equiv="refresh" content="10">@endif
`, body = @`
  <section class="lead" id="${trouble}">
    @template.sign(kind = "warn")
    <h1>${messages.get(trouble + ".title")}</h1>
    <p class="muted">${messages.get(trouble + ".text")}</p>
    @if(!unknown)<a class="button primary" id="check" href="?lang=${messages.language().code()}">${messages.get("check_again")}</a>@endif
    @template.payer.back(messages = messages, root = root)
  </section>
`)

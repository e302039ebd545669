@import dev.wasl.server.page.Messages
@param Messages words
@param boolean unknown
@param String root
!{var trouble = unknown ? "unknown" : "unavailable";}
@template.sheet(language = words.language(), title = words.get(trouble + ".title"), root = root,
    otherLanguage = "?lang=" + words.language().other().code(), head = @`
  @if(!unknown)<meta http-equiv="refresh" content="10">@endif
`, body = @`
  <section class="lead" id="${trouble}">
    @template.sign(kind = "warn")
    <h1>${words.get(trouble + ".title")}</h1>
    <p class="muted">${words.get(trouble + ".text")}</p>
  </section>
`)

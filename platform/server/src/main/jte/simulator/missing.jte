@import dev.wasl.server.page.Messages
@param Messages words
@param String root
@template.sheet(language = words.language(), title = words.get("missing.title"), root = root,
    otherLanguage = "?lang=" + words.language().other().code(), body = @`
  <section class="lead">
    @template.sign(kind = "warn")
    <h1>${words.get("missing.title")}</h1>
    <p class="muted">${words.get("missing.text")}</p>
  </section>
`)

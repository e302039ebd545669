@import dev.wasl.server.page.Messages
@param Messages messages
@param String root
@template.sheet(language = messages.language(), title = messages.get("missing.title"), root = root,
    otherLanguage = "?lang=" + messages.language().other().code(), body = @`
  <section class="lead">
    @template.sign(kind = "warn")
    <h1>${messages.get("missing.title")}</h1>
    <p class="muted">${messages.get("missing.text")}</p>
  </section>
`)

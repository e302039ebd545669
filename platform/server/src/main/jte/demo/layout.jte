@import dev.wasl.server.page.Messages
@import gg.jte.Content
@param Messages messages
@param String title
@param Content head = null
@param Content body
!{var language = messages.language();}
@template.document(language = language, title = title, head = @`
  <link rel="stylesheet" href="/assets/demo.css">
  ${head}
`, body = @`
  <p class="ribbon">${messages.get("ribbon")}</p>
  <div class="shop">
    <nav>
      <a class="brand" href="/?lang=${language.code()}">${messages.get("shop")}</a>
      <a href="/openapi.json">API</a>
      <a class="language" href="?lang=${language.other().code()}" lang="${language.other().code()}">${language.other().ownName()}</a>
    </nav>
    <main>${body}</main>
  </div>
`)

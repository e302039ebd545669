@import dev.wasl.server.page.Messages
@import gg.jte.Content
@param Messages words
@param String title
@param Content head = null
@param Content body
!{var language = words.language();}
@template.document(language = language, title = title, head = @`
  <link rel="stylesheet" href="/assets/demo.css">
  ${head}
`, body = @`
  <p class="ribbon">${words.get("ribbon")}</p>
  <div class="shop">
    <nav>
      <a class="brand" href="/?lang=${language.code()}">${words.get("shop")}</a>
      <a href="/openapi.json">API</a>
      <a class="language" href="?lang=${language.other().code()}" lang="${language.other().code()}">${language.other().ownName()}</a>
    </nav>
    <main>${body}</main>
  </div>
`)

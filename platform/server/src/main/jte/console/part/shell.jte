@import dev.wasl.server.page.Messages
@import gg.jte.Content
@param Messages words
@param String root
@param String title
@param Content body
@template.document(language = words.language(), title = title + " · " + words.get("product"), root = root + "/", body = body, head = @`
  <link rel="stylesheet" href="${root}/assets/console.css">
  <script src="${root}/assets/console.js" defer></script>
`)

@import dev.wasl.server.page.Messages
@import gg.jte.Content
@param Messages messages
@param String root
@param String title
@param Content body
@template.document(language = messages.language(), title = title + " · " + messages.get("product"), root = root + "/", body = body, head = @`
  <link rel="stylesheet" href="${root}/assets/console.css">
  <script src="${root}/assets/console.js" defer></script>
`)

@import dev.wasl.server.page.Language
@import gg.jte.Content
@param Language language
@param String title
@param Content head = null
@param Content body
<%-- The way back to the host's root; a relative one also works where a proxy adds a prefix. --%>
@param String root = "/"
<!doctype html>
<html lang="${language.code()}" dir="${language.direction()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title}</title>
  <link rel="icon" href="${root}assets/icon.svg">
  <link rel="stylesheet" href="${root}assets/base.css">
  ${head}
</head>
<body>
${body}
</body>
</html>

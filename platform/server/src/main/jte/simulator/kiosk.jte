@import dev.wasl.server.page.Messages
@import dev.wasl.spi.Form
@param Messages words
@param String root
@param String provider
@param String code
@param boolean wrong
@template.sheet(language = words.language(), title = words.get("kiosk.title"), root = root, owner = words.gateway(provider),
    badge = words.get("badge"), otherLanguage = "?lang=" + words.language().other().code() + "&code=" + Form.escape(code), body = @`
  <section class="lead">
    <h1>${words.get("kiosk.title")}</h1>
    <p class="muted">${words.get("kiosk.text", words.gateway(provider))}</p>
    @if(wrong)
      <p class="alert" role="alert">${words.get("kiosk.wrong")}</p>
    @endif
    <form method="post">
      <label for="code">${words.get("kiosk.code")}</label>
      <input id="code" name="code" value="${code}" dir="ltr" inputmode="numeric" autocomplete="off" required>
      <button class="button primary" id="find">${words.get("kiosk.find")}</button>
    </form>
  </section>
`)

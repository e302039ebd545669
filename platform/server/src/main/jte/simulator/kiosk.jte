@import dev.wasl.server.page.Messages
@import dev.wasl.spi.Form
@param Messages messages
@param String root
@param String provider
@param String code
@param boolean wrong
@template.sheet(language = messages.language(), title = messages.get("kiosk.title"), root = root, owner = messages.gateway(provider),
    badge = messages.get("badge"), otherLanguage = "?lang=" + messages.language().other().code() + "&code=" + Form.escape(code), body = @`
  <section class="lead">
    <h1>${messages.get("kiosk.title")}</h1>
    <p class="muted">${messages.get("kiosk.text", messages.gateway(provider))}</p>
    @if(wrong)
      <p class="alert" role="alert">${messages.get("kiosk.wrong")}</p>
    @endif
    <form method="post">
      <label for="code">${messages.get("kiosk.code")}</label>
      <input id="code" name="code" value="${code}" dir="ltr" inputmode="numeric" autocomplete="off" required>
      <button class="button primary" id="find">${messages.get("kiosk.find")}</button>
    </form>
  </section>
`)

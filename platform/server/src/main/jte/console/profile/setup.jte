@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.operators.Totp
@param ConsoleView view
@param Totp app
@param String account
@template.console.part.frame(view = view, section = "profile", title = view.text("factor"), body = @`
  <form class="card form narrow" method="post">
    <h1>${view.text("factor")}</h1>
    <p class="muted">${view.text("factor.scan")}</p>
    @template.console.part.qr(address = app.setupUri(account), label = view.text("factor.qr"))
    <pre class="once">${app.secret().reveal().replaceAll(".{4}(?!$)", "$0 ")}</pre>
    @template.console.part.guard(view = view)
    <input type="hidden" name="secret" value="${app.secret().reveal()}">
    <label>${view.text("code.label")}<input name="code" dir="ltr" inputmode="numeric" autocomplete="one-time-code" required></label>
    @template.console.profile.password(view = view)
    <div class="buttons">
      <button class="button primary" id="confirm">${view.text("factor.turn_on")}</button>
      <a class="button" href="${view.link("/profile")}">${view.text("back")}</a>
    </div>
  </form>
`)

@import dev.wasl.core.operators.Totp
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Totp app
@param String account
@template.console.part.form(view = view, section = "profile", title = view.text("factor"), effect = view.text("factor.scan"),
    confirm = view.text("factor.turn_on"), back = view.link("/profile"), fields = @`
  @template.console.part.qr(address = app.setupUri(account), label = view.text("factor.qr"))
  <pre class="once">${app.secret().reveal().replaceAll(".{4}(?!$)", "$0 ")}</pre>
  <input type="hidden" name="secret" value="${app.secret().reveal()}">
  <label>${view.text("code.label")}<input name="code" dir="ltr" inputmode="numeric" autocomplete="one-time-code" required></label>
  @template.console.profile.password(view = view)
`)

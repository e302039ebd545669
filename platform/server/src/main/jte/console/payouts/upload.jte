@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@template.console.part.form(view = view, section = "payouts", title = view.text("payouts.upload"),
    effect = view.text("payouts.upload.effect"),
    confirm = view.text("payouts.upload.confirm"), back = view.link("/payouts"), hasFile = true, fields = @`
  @template.console.reconciliation.file(view = view, required = true)
  <div class="pair">
    <label>${view.text("payouts.bank")}<input name="bank" dir="auto" maxlength="200" placeholder="main" value="${view.value("bank")}"></label>
    <label>${view.text("columns.currency")}<input name="currency" dir="ltr" maxlength="3" pattern="[A-Za-z]{3}" placeholder="EGP" value="${view.value("currency")}"></label>
  </div>
`)

@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@template.console.part.frame(view = view, section = "payouts", title = view.text("payouts.upload"), body = @`
<form class="card form narrow" method="post" enctype="multipart/form-data">
  <h1>${view.text("payouts.upload")}</h1>
  <p class="muted">${view.text("payouts.upload.effect")}</p>
  @template.console.part.guard(view = view)
  @template.console.reconciliation.file(view = view, required = true)
  <div class="pair">
    <label>${view.text("payouts.bank")}<input name="bank" dir="auto" maxlength="200" placeholder="main" value="${view.value("bank")}"></label>
    <label>${view.text("columns.currency")}<input name="currency" dir="ltr" maxlength="3" pattern="[A-Za-z]{3}" placeholder="EGP" value="${view.value("currency")}"></label>
  </div>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("payouts.upload.confirm")}</button>
    <a class="button" href="${view.link("/payouts")}">${view.text("back")}</a>
  </div>
</form>
`)

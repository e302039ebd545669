@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@template.console.part.frame(view = view, section = "payouts", title = view.text("payouts.new"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.text("payouts.new")}</h1>
  <p class="muted">${view.text("payouts.new.effect")}</p>
  @template.console.part.guard(view = view)
  <div class="pair">
    @template.console.part.providers(view = view)
    <label>${view.text("payouts.sent")}<input type="date" name="date" required max="${view.request().today().toString()}" value="${view.value("date", view.request().today())}"></label>
    <label>${view.text("payouts.amount")}<input name="amount" dir="ltr" inputmode="decimal" required value="${view.value("amount")}"></label>
    <label>${view.text("column.currency")}<input name="currency" dir="ltr" maxlength="3" required placeholder="EGP" value="${view.value("currency")}"></label>
    <label><span>${view.text("ledger.fees")} <span class="muted">${view.text("optional")}</span></span><input name="fee" dir="ltr" inputmode="decimal" value="${view.value("fee")}"></label>
    <label><span>${view.text("ledger.fee_tax")} <span class="muted">${view.text("optional")}</span></span><input name="tax" dir="ltr" inputmode="decimal" value="${view.value("tax")}"></label>
  </div>
  <small>${view.text("payouts.new.fees")}</small>
  <label><span>${view.text("payouts.reference")} <span class="muted">${view.text("optional")}</span></span><input name="reference" dir="ltr" maxlength="200" value="${view.value("reference")}"></label>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("payouts.new.confirm")}</button>
    <a class="button" href="${view.link("/payouts")}">${view.text("back")}</a>
  </div>
</form>
`)

@import dev.wasl.core.ledger.Wallets
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param String action
@param Wallets.Balances wallet
!{boolean adjusts = action.equals("adjust");}
!{String currency = view.value("currency", wallet.balances().keySet().stream().findFirst().orElse("EGP"));}
@template.console.part.frame(view = view, section = "wallets", title = view.text(action + ".title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.text(action + ".title")}</h1>
  <p class="muted">${view.text(action + ".effect")}</p>
  @template.console.part.guard(view = view)
  @if(wallet.balances().isEmpty())
    <label>${view.text("wallet")}<input name="name" dir="auto" maxlength="200" autocomplete="off" required value="${wallet.wallet()}"></label>
  @else
    <input type="hidden" name="name" value="${wallet.wallet()}">
    <dl class="facts summary">
      @template.console.part.fact(label = view.text("wallet"), value = wallet.wallet())
      @for(var balance : wallet.balances().entrySet())
        @template.console.part.fact(label = view.text("balance"), value = view.money(balance.getValue(), balance.getKey()))
      @endfor
    </dl>
  @endif
  @if(adjusts)
    <fieldset>
      <legend>${view.text("adjust.direction")}</legend>
      @for(String direction : List.of("add", "take"))
        <label class="choice">
          <input type="radio" name="direction" value="${direction}" required checked="${direction.equals(view.value("direction"))}">
          <span>${view.text("adjust." + direction)}<small>${view.text("adjust." + direction + ".hint")}</small></span>
        </label>
      @endfor
    </fieldset>
  @else
    <label>${view.text("transfer.to")}<input name="receiver" dir="auto" maxlength="200" autocomplete="off" required value="${view.value("receiver")}"></label>
  @endif
  <div class="price">
    <label>${view.text("amount")}<input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required value="${view.value("amount")}"></label>
    <label>${view.text("link.currency")}<input name="currency" dir="ltr" maxlength="3" autocapitalize="characters" required value="${currency}"></label>
  </div>
  <label>${view.text(adjusts ? "cases.why" : "refund.reason")}<input name="reason" dir="auto" maxlength="500" autocomplete="off" required="${adjusts}" value="${view.value("reason")}"></label>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text(action + ".confirm")}</button>
    <a class="button" href="${wallet.balances().isEmpty() ? view.link("/wallets") : view.link("/wallets/entries", "name", wallet.wallet())}">${view.text("back")}</a>
  </div>
</form>
`)

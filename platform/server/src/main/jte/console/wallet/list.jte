@import dev.wasl.core.ledger.Wallets
@import dev.wasl.core.request.Page
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Page<Wallets.Balances> page
@template.console.part.frame(screen = screen, section = "wallets", title = screen.say("wallets"), body = @`
<div class="heading"><div><h1>${screen.say("wallets")}</h1><p class="muted">${screen.say("wallets.about")}</p></div></div>
<form class="filters">
  <label>${screen.say("wallets.starting")}<input name="name" dir="auto" maxlength="200" value="${screen.value("name")}"></label>
  <button class="button">${screen.say("filter")}</button>
</form>
<section class="card">
  <table>
    <thead><tr><th>${screen.say("wallet")}</th><th class="amount">${screen.say("balance")}</th></tr></thead>
    <tbody>
      @for(Wallets.Balances wallet : page.data())
        <tr>
          <td><a class="row" href="${screen.link("/wallets/entries", "name", wallet.wallet())}"><bdi>${wallet.wallet()}</bdi></a></td>
          <td class="amount strong">@for(var balance : wallet.balances().entrySet())<p>${screen.money(balance.getValue(), balance.getKey())}</p>@endfor</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(screen = screen, page = page, empty = "nothing")
</section>
`)

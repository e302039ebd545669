@import dev.wasl.core.ledger.Wallets
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Page<Wallets.Balances> page
@template.console.part.frame(view = view, section = "wallets", title = view.text("wallets"), body = @`
<div class="heading"><div><h1>${view.text("wallets")}</h1><p class="muted">${view.text("wallets.about")}</p></div>
  @if(view.mayMoveMoney())<a class="button" id="adjust" href="${view.link("/wallets/adjust")}">${view.text("adjust")}</a>@endif
</div>
<form class="filters">
  <label>${view.text("wallets.starting")}<input name="name" dir="auto" maxlength="200" value="${view.value("name")}"></label>
  <button class="button">${view.text("filter")}</button>
</form>
<section class="card">
  <table>
    <thead><tr><th>${view.text("wallet")}</th><th class="amount">${view.text("balance")}</th></tr></thead>
    <tbody>
      @for(Wallets.Balances wallet : page.data())
        <tr>
          <td><a class="row" href="${view.link("/wallets/entries", "name", wallet.wallet())}"><bdi>${wallet.wallet()}</bdi></a></td>
          <td class="amount strong">@for(var balance : wallet.balances().entrySet())<p>${view.money(balance.getValue(), balance.getKey())}</p>@endfor</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

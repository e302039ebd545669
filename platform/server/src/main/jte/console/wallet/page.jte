@import dev.wasl.core.ledger.Wallets
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Wallets.Balances wallet
@param Page<Wallets.Line> page
@template.console.part.frame(view = view, section = "wallets", title = wallet.wallet(), body = @`
<div class="heading">
  <div><p><a href="${view.link("/wallets")}">${view.text("wallets")}</a></p><h1><bdi>${wallet.wallet()}</bdi></h1></div>
</div>
<section class="card">
  <dl class="figures">
    @for(var balance : wallet.balances().entrySet())
      <div><dt>${view.text("balance")}</dt><dd>${view.money(balance.getValue(), balance.getKey())}</dd></div>
    @endfor
  </dl>
  <table class="stacks">
    <thead><tr><th>${view.text("wallets.entry")}</th><th class="amount">${view.text("amount")}</th><th>${view.text("time")}</th><th class="amount">${view.text("balance")}</th></tr></thead>
    <tbody>
      @for(Wallets.Line line : page.data())
        <tr>
          <td><a class="row" href="${view.link("/payments/" + line.payment())}">${view.text("wallets." + (line.kind().equals("charge") ? line.amount() > 0 ? "top_up" : "spend" : line.kind()))}</a></td>
          <td class="amount strong">${view.money(line.amount(), line.currency())}</td>
          <td class="muted time">${view.time(line.createdAt())}</td>
          <td class="amount muted">${view.money(line.balance(), line.currency())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

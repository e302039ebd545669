@import dev.wasl.core.ledger.Wallets
@import dev.wasl.core.request.Page
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Wallets.Balances wallet
@param Page<Wallets.Line> page
@template.console.part.frame(screen = screen, section = "wallets", title = wallet.wallet(), body = @`
<div class="heading">
  <div><p><a href="${screen.link("/wallets")}">${screen.say("wallets")}</a></p><h1><bdi>${wallet.wallet()}</bdi></h1></div>
</div>
<section class="card">
  <dl class="figures">
    @for(var balance : wallet.balances().entrySet())
      <div><dt>${screen.say("balance")}</dt><dd>${screen.money(balance.getValue(), balance.getKey())}</dd></div>
    @endfor
  </dl>
  <table class="stacks">
    <thead><tr><th>${screen.say("wallets.entry")}</th><th class="amount">${screen.say("amount")}</th><th>${screen.say("time")}</th><th class="amount">${screen.say("balance")}</th></tr></thead>
    <tbody>
      @for(Wallets.Line line : page.data())
        <tr>
          <td><a class="row" href="${screen.link("/payments/" + line.payment())}">${screen.say("wallets." + (line.kind().equals("charge") ? line.amount() > 0 ? "top_up" : "spend" : line.kind()))}</a></td>
          <td class="amount strong">${screen.money(line.amount(), line.currency())}</td>
          <td class="muted time">${screen.time(line.createdAt())}</td>
          <td class="amount muted">${screen.money(line.balance(), line.currency())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(screen = screen, page = page, empty = "nothing")
</section>
`)

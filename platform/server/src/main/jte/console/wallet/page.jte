@import dev.wasl.core.ledger.Wallets
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Wallets.Balances wallet
@param Page<Wallets.Line> page
@template.console.part.frame(view = view, section = "wallets", title = wallet.wallet(), body = @`
<div class="heading">
  <div><p><a href="${view.link("/wallets")}">${view.text("wallets")}</a></p><h1><bdi>${wallet.wallet()}</bdi></h1></div>
  @if(view.mayMoveMoney())
    <a class="button" id="transfer" href="${view.link("/wallets/transfer", "name", wallet.wallet())}">${view.text("transfer")}</a>
    <a class="button" id="adjust" href="${view.link("/wallets/adjust", "name", wallet.wallet())}">${view.text("adjust")}</a>
  @endif
</div>
<form class="filters">
  <input type="hidden" name="name" value="${wallet.wallet()}">
  <label>${view.text("from")}<input type="date" name="from" value="${view.value("from")}"></label>
  <label>${view.text("to")}<input type="date" name="to" value="${view.value("to")}"></label>
  <button class="button">${view.text("filter")}</button>
  @template.console.part.download(view = view, path = "/wallets/download")
</form>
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
        !{boolean in = line.amount() > 0;}
        <tr>
          <td>
            @if(line.payment() != null)
              <a class="row" href="${view.link("/payments/" + line.payment())}">${view.name("wallets", line.kind().equals("charge") ? in ? "top_up" : "spend" : line.kind())} <bdi>${line.order()}</bdi></a>
              <small>${view.provider(line.provider())}@if(line.customer() != null) · <bdi>${line.customer()}</bdi>@endif</small>
            @elseif(line.counterparty() != null)
              <a class="row" href="${view.link("/wallets/entries", "name", line.counterparty())}">${view.text(in ? "wallets.transfer_from" : "wallets.transfer_to")} <bdi>${line.counterparty()}</bdi></a>
            @else
              <span class="strong">${view.name("wallets", line.kind())}</span>
            @endif
            @if(line.reason() != null)<small><bdi>${line.reason()}</bdi></small>@endif
            @if(line.actor() != null && line.payment() == null)<small>${view.text("timeline.by", view.actor(line.actor()))}</small>@endif
          </td>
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

@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.page.Messages
@import dev.wasl.spi.simulator.Sale
@param Messages messages
@param String root
@param String provider
@param Sale sale
!{var held = sale.status() == Sale.Status.OPEN && sale.hold().isPresent();}
!{var open = sale.status() == Sale.Status.OPEN && !held;}
!{var status = held ? "held" : EnumNames.of(sale.status());}
@template.sheet(language = messages.language(), title = messages.get("title", messages.gateway(provider)), root = root,
    owner = messages.gateway(provider), badge = messages.get("badge"), otherLanguage = "?lang=" + messages.language().other().code(), body = @`
  <section class="lead" id="sale-${status}">
    @if(!open)
      @template.sign(kind = held || sale.status() == Sale.Status.PAID ? "good" : "warn")
    @endif
    <h1>${messages.get(status + ".title")}</h1>
    <p class="amount">${messages.money(sale.amount())}</p>
    <p class="muted">${messages.get(status + ".text", messages.gateway(provider))}</p>
    @if(open)
      @if(!sale.transactions().isEmpty())
        <p class="alert" role="alert">${messages.get("declined")}</p>
      @endif
      <form method="post">
        <button class="button primary" name="move" value="pay">${messages.get("pay")}</button>
        <button class="button" name="move" value="decline">${messages.get("decline")}</button>
      </form>
    @endif
  </section>
  <footer>
    @if(sale.returnUrl() != null)
      <a id="leave" href="${sale.returnUrl().toString()}">${messages.get(open ? "leave" : "return")}</a>
    @else
      <span class="muted">${messages.get("go_back")}</span>
    @endif
    <code class="muted">${sale.number()}</code>
  </footer>
`)

@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.page.Messages
@import dev.wasl.spi.simulator.Sale
@param Messages words
@param String root
@param String provider
@param Sale sale
!{var status = EnumNames.of(sale.status());}
@template.sheet(language = words.language(), title = words.get("title", words.gateway(provider)), root = root,
    owner = words.gateway(provider), badge = words.get("badge"), otherLanguage = "?lang=" + words.language().other().code(), body = @`
  <section class="lead" id="sale-${status}">
    @if(sale.status() != Sale.Status.OPEN)
      @template.sign(kind = sale.status() == Sale.Status.PAID ? "good" : "warn")
    @endif
    <h1>${words.get(status + ".title")}</h1>
    <p class="amount">${words.money(sale.amount())}</p>
    <p class="muted">${words.get(status + ".text", words.gateway(provider))}</p>
    @if(sale.status() == Sale.Status.OPEN)
      @if(!sale.transactions().isEmpty())
        <p class="alert" role="alert">${words.get("declined")}</p>
      @endif
      <form method="post">
        <button class="button primary" name="move" value="pay">${words.get("pay")}</button>
        <button class="button" name="move" value="decline">${words.get("decline")}</button>
      </form>
    @endif
  </section>
  <footer>
    @if(sale.returnUrl() != null)
      <a id="leave" href="${sale.returnUrl().toString()}">${words.get(sale.status() == Sale.Status.OPEN ? "leave" : "return")}</a>
    @else
      <span class="muted">${words.get("go_back")}</span>
    @endif
    <code class="muted">${sale.number()}</code>
  </footer>
`)

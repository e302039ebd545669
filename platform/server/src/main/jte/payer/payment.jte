@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.payer.PayerPage
@import dev.wasl.server.payer.PayerStatus
@param PayerPage page
@param String root
!{var messages = page.messages();}
!{var status = page.status();}
!{var name = EnumNames.of(status);}
!{var gateway = messages.gateway(page.payment().provider());}
!{var shop = page.shop().orElse(null);}
!{var mayPay = status == PayerStatus.DECLINED || status == PayerStatus.UNPAID;}
!{var shopIsNext = shop != null && page.isOver() && page.anotherWay().isEmpty();}
@template.payer.layout(page = page, root = root, title = messages.get(name + ".title", gateway), head = @`
  @if(status.isSuccess() && shop != null)
    <meta http-equiv="refresh" content="0; url=${shop}">
  @elseif(status.refreshSeconds() > 0)
    @template.live(root = root, url = page.statusPath(messages.language()), state = page.state(), seconds = status.refreshSeconds())
  @endif
`, lead = @`
  <section class="lead" id="${name}">
    @if(status != PayerStatus.CODE && status != PayerStatus.SAVING)
      @template.sign(kind = status.sign())
    @endif
    <h1>${messages.get(name + ".title", gateway)}</h1>
    <p class="muted">${messages.get(name + (mayPay && !page.offersAnotherTry() ? ".closed" : ".text"), gateway)}</p>
    @if(status == PayerStatus.CODE)
      @template.payer.code(page = page, root = root)
    @elseif(status == PayerStatus.UNCONFIRMED)
      <a class="button primary" id="check" href="${page.path("return")}">${messages.get("check_again")}</a>
    @elseif(status == PayerStatus.BROKEN)
      <a class="button primary" id="check" href="${page.path("checkout")}">${messages.get("try_again")}</a>
    @elseif(status == PayerStatus.SAVING)
      <a class="button primary" id="checkout" href="${page.path("checkout")}">${messages.get("saving.go", gateway)}</a>
    @elseif(page.mayRetry())
      <form method="post" action="${page.path("retry")}"><button class="button primary" id="retry">${messages.get(status == PayerStatus.AUTHENTICATE ? "authenticate.go" : "try_again")}</button></form>
    @elseif(page.isOver() && page.anotherWay().isPresent())
      <a class="button primary" id="choose" href="${page.anotherWay().get()}">${messages.get("choose_again")}</a>
    @elseif(shopIsNext)
      <a class="button primary" id="shop" href="${shop}">${messages.get("back_to_shop")}</a>
    @elseif(status == PayerStatus.STALLED)
      <a class="button primary" id="check" href="${page.statusPath(messages.language())}">${messages.get("try_again")}</a>
    @endif
    @if(page.checkout().isPresent() && mayPay)
      <a class="button primary" id="checkout" href="${page.checkout().get()}">${messages.get(status == PayerStatus.DECLINED ? "try_again" : "back_to_checkout")}</a>
    @elseif(page.checkout().isPresent() && status != PayerStatus.SAVING)
      <p class="aside">${messages.get("not_paid")} <a id="checkout" href="${page.checkout().get()}">${messages.get("back_to_checkout")}</a></p>
    @elseif(status == PayerStatus.EXPIRED)
      <p class="aside"><a id="check" href="${page.path("return")}">${messages.get("code.check")}</a></p>
    @endif
  </section>
`, exit = @`
  @if(shop == null && !page.isBrief() && page.charge().isEmpty() && !status.isSuccess())
    @template.payer.back(messages = messages, root = root)
  @elseif(shop != null && !page.isBrief() && !shopIsNext)
    <a id="shop" href="${shop}">${messages.get("back_to_shop")}</a>
  @endif
`)

@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.payer.PayerPage
@import dev.wasl.server.payer.PayerStatus
@param PayerPage page
@param String root
!{var words = page.words();}
!{var payment = page.payment();}
!{var stage = EnumNames.of(page.stage());}
!{var gateway = words.gateway(payment.provider());}
@template.sheet(language = words.language(), title = words.get(stage + ".title", gateway), root = root,
    owner = page.merchant(), badge = payment.livemode() ? "" : words.get("test_mode"),
    otherLanguage = page.statusPath(words.language().other()), head = @`
  @if(page.stage().refreshSeconds() > 0)
    @template.live(root = root, url = page.statusPath(words.language()), state = stage, seconds = page.stage().refreshSeconds())
  @endif
`, body = @`
  <section class="lead" id="${stage}">
    @if(page.stage() != PayerStatus.CODE)
      @template.sign(kind = page.stage().sign())
    @endif
    <h1>${words.get(stage + ".title", gateway)}</h1>
    <p class="muted">${words.get(stage + ".text", gateway)}</p>
    @if(page.stage() == PayerStatus.CODE)
      @template.payer.code(page = page, root = root)
    @endif
    @if(page.checkout().isPresent())
      @if(page.stage() == PayerStatus.DECLINED)
        <a class="button primary" id="checkout" href="${page.checkout().get()}">${words.get("try_again")}</a>
      @else
        <p class="aside">${words.get("not_paid")} <a id="checkout" href="${page.checkout().get()}">${words.get("back_to_checkout")}</a></p>
      @endif
    @endif
  </section>
  <dl>
    <div><dt>${words.get("order")}</dt><dd><bdi>${payment.order()}</bdi></dd></div>
    @if(payment.description() != null)
      <div><dt>${words.get("description")}</dt><dd><bdi>${payment.description()}</bdi></dd></div>
    @endif
    @if(page.charge().isPresent())
      !{var charge = page.charge().get();}
      <div><dt>${words.get("paid_at")}</dt><dd>${page.time(charge.chargedAt())}</dd></div>
      <div><dt>${words.get("paid_with")}</dt><dd>${gateway}@if(charge.lastFour() != null) <code>•••• ${charge.lastFour()}</code>@endif</dd></div>
      <div><dt>${words.get("transaction")}</dt><dd><code>${charge.transactionId()}</code></dd></div>
    @endif
    <div class="total"><dt>${words.get("amount")}</dt><dd>${page.money(payment.amount())}</dd></div>
    @for(var charge : payment.charges())
      @if(charge.amount() != payment.amount() || !charge.currency().equals(payment.currency()))
        <div><dt>${words.get("received")}</dt><dd>${words.money(charge.amount(), charge.currency())}</dd></div>
      @endif
    @endfor
    @if(payment.amountRefunded() > 0)
      <div><dt>${words.get("refunded")}</dt><dd>${page.money(payment.amountRefunded())}</dd></div>
    @endif
  </dl>
  <footer>
    @if(page.shop().isPresent() && !page.stage().isWaiting())
      <a id="shop" href="${page.shop().get()}">${words.get("back_to_shop")}</a>
    @endif
    <code class="muted">${payment.id()}</code>
  </footer>
`)

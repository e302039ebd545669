@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.payer.PayerPage
@import dev.wasl.server.payer.PayerStatus
@param PayerPage page
@param String root
!{var messages = page.messages();}
!{var payment = page.payment();}
!{var status = EnumNames.of(page.status());}
!{var gateway = messages.gateway(payment.provider());}
@template.sheet(language = messages.language(), title = messages.get(status + ".title", gateway), root = root,
    owner = page.merchant(), badge = payment.livemode() ? "" : messages.get("test_mode"),
    otherLanguage = page.statusPath(messages.language().other()), head = @`
  @if(page.status().refreshSeconds() > 0)
    @template.live(root = root, url = page.statusPath(messages.language()), state = status, seconds = page.status().refreshSeconds())
  @endif
`, body = @`
  <section class="lead" id="${status}">
    @if(page.status() != PayerStatus.CODE)
      @template.sign(kind = page.status().sign())
    @endif
    <h1>${messages.get(status + ".title", gateway)}</h1>
    <p class="muted">${messages.get(status + ".text", gateway)}</p>
    @if(page.status() == PayerStatus.CODE)
      @template.payer.code(page = page, root = root)
    @endif
    @if(page.checkout().isPresent())
      @if(page.status() == PayerStatus.DECLINED)
        <a class="button primary" id="checkout" href="${page.checkout().get()}">${messages.get("try_again")}</a>
      @else
        <p class="aside">${messages.get("not_paid")} <a id="checkout" href="${page.checkout().get()}">${messages.get("back_to_checkout")}</a></p>
      @endif
    @endif
  </section>
  <dl>
    <div><dt>${messages.get("order")}</dt><dd><bdi>${payment.order()}</bdi></dd></div>
    @if(payment.description() != null)
      <div><dt>${messages.get("description")}</dt><dd><bdi>${payment.description()}</bdi></dd></div>
    @endif
    @if(page.charge().isPresent())
      !{var charge = page.charge().get();}
      <div><dt>${messages.get("paid_at")}</dt><dd>${page.time(charge.chargedAt())}</dd></div>
      <div><dt>${messages.get("paid_with")}</dt><dd>${gateway}@if(charge.lastFour() != null) <code>•••• ${charge.lastFour()}</code>@endif</dd></div>
      <div><dt>${messages.get("transaction")}</dt><dd><code>${charge.transactionId()}</code></dd></div>
    @endif
    <div class="total"><dt>${messages.get("amount")}</dt><dd>${page.money(payment.amount())}</dd></div>
    @for(var charge : payment.charges())
      @if(charge.amount() != payment.amount() || !charge.currency().equals(payment.currency()))
        <div><dt>${messages.get("received")}</dt><dd>${messages.money(charge.amount(), charge.currency())}</dd></div>
      @endif
    @endfor
    @if(payment.amountRefunded() > 0)
      <div><dt>${messages.get("refunded")}</dt><dd>${page.money(payment.amountRefunded())}</dd></div>
    @endif
  </dl>
  <footer>
    @if(page.shop().isPresent() && !page.status().isWaiting())
      <a id="shop" href="${page.shop().get()}">${messages.get("back_to_shop")}</a>
    @endif
    <code class="muted">${payment.id()}</code>
  </footer>
`)

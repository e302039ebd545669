@import dev.wasl.core.domain.Payment
@import dev.wasl.server.payer.PayerPage
@import gg.jte.Content
<%-- A payment's card: the lead, what is being paid, and the way back to the shop. --%>
@param PayerPage page
@param String root
@param String title
@param Content head = null
@param Content lead
@param Content exit
!{var messages = page.messages();}
!{var payment = page.payment();}
@template.sheet(language = messages.language(), title = title, root = root, head = head,
    brand = page.brand(), badge = payment.livemode() ? "" : messages.get("test_mode"), languages = @`
  @for(var other : page.languages())
    <a class="language" href="${page.statusPath(other)}" lang="${other.code()}">${other.ownName()}</a>
  @endfor
`, body = @`
  ${lead}
  <dl>
    <div><dt>${messages.get("order")}</dt><dd><bdi>${payment.order()}</bdi></dd></div>
    @if(payment.description() != null)
      <div><dt>${messages.get("description")}</dt><dd><bdi>${payment.description()}</bdi></dd></div>
    @endif
    @if(page.charge().isPresent())
      !{var charge = page.charge().get();}
      <div><dt>${messages.get("paid_at")}</dt><dd>${page.time(charge.chargedAt())}</dd></div>
      <div><dt>${messages.get("paid_with")}</dt><dd>${messages.gateway(payment.provider())}@if(charge.lastFour() != null) <code>•••• ${charge.lastFour()}</code>@endif</dd></div>
      <div><dt>${messages.get("transaction")}</dt><dd><code>${charge.transactionId()}</code></dd></div>
    @endif
    @if(payment.status() == Payment.Status.AUTHORIZED && payment.captureBefore() != null)
      <div><dt>${messages.get("held_until")}</dt><dd>${page.time(payment.captureBefore())}</dd></div>
    @endif
    @if(payment.save() && (payment.paymentMethod() != null || page.offersAnotherTry()))
      <div><dt>${messages.get("card")}</dt><dd>${messages.get("card.kept")}</dd></div>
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
    @if(page.anotherWay().isPresent() && !page.isOver())
      <a id="choose" href="${page.anotherWay().get()}">${messages.get("choose_again")}</a>
    @endif
    ${exit}
    <code class="muted">${payment.id()}</code>
  </footer>
`)

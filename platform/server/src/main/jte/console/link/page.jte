@import dev.wasl.core.domain.Order
@import dev.wasl.core.payments.OrderView
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.link.WhatsApp
@param ConsoleView view
@param OrderView link
!{boolean open = link.status() == Order.Status.OPEN;}
@template.console.part.frame(view = view, section = "links", title = view.text("link"), body = @`
  <div class="heading">
    <div>
      <p class="muted"><a href="${view.link("/links")}">${view.text("links")}</a></p>
      <h1>${view.money(link.amount(), link.currency())} @template.console.part.badge(view = view, group = "link.status", state = link.status())</h1>
    </div>
    @if(open && view.mayMoveMoney())<a class="button" id="mark-paid" href="${view.link("/orders/mark-paid", "order", link.order())}">${view.text("mark_paid")}</a>@endif
    @if(open && view.mayMakeLinks())<a class="button" id="cancel" href="${view.link("/links/" + link.order() + "/cancel")}">${view.text("link.cancel")}</a>@endif
  </div>
  <div class="columns">
    @if(open && link.checkoutUrl() != null)
      <section class="card share">
        <h2>${view.text("link.share")}</h2>
        @template.console.part.qr(address = link.checkoutUrl(), label = view.text("link.qr"))
        <code class="quote" id="address">${link.checkoutUrl().toString()}</code>
        <div class="buttons">
          <button class="button primary" id="copy" data-source="address" data-done="${view.text("link.copied")}" hidden>${view.text("link.copy")}</button>
          <a class="button" id="whatsapp" target="_blank" rel="noopener" href="${WhatsApp.shareUrl(link, view)}">${view.text("link.whatsapp")}</a>
          <a class="button" id="open" href="${link.checkoutUrl().toString()}">${view.text("link.open")}</a>
        </div>
        <script defer src="${view.root()}/assets/copy.js"></script>
      </section>
    @endif
    <section class="card">
      <h2>${view.text("details")}</h2>
      <dl class="facts">
        @template.console.part.fact(label = view.text("link.description"), value = link.description())
        @template.console.part.fact(label = view.text("order"), value = link.order(), code = true)
        @template.console.part.fact(label = view.text("created"), value = view.time(link.createdAt()))
        @template.console.part.fact(label = view.text("link.until"), value = link.expiresAt() != null && (open || link.status() == Order.Status.EXPIRED) ? view.time(link.expiresAt()) : null)
      </dl>
    </section>
    @if(!link.payments().isEmpty())
      <section class="card">
        <h2>${view.text("payments")}</h2>
        <table>
          @for(PaymentView payment : link.payments())
            <tr>
              <td><a class="row" href="${view.link("/payments/" + payment.id())}">${view.provider(payment.provider())}</a></td>
              <td class="muted">${view.time(payment.createdAt())}</td>
              <td class="amount">@template.console.payment.status(view = view, payment = payment)</td>
            </tr>
          @endfor
        </table>
      </section>
    @endif
  </div>
`)

@import dev.wasl.server.demo.*
@import dev.wasl.server.page.Messages
@import java.util.List
@param Messages words
@param ShopOrder order
@param String status
@param List<Storefront.Moment> storedOrder
@template.demo.layout(words = words, title = words.get("order", order.name()), head = @`
  @template.live(root = "/", url = Storefront.pathOf(order.name(), words.language()), state = status + storedOrder.size(), seconds = 5)
`, body = @`
  <h1>${words.get("order", order.name())} @template.demo.fulfilment(words = words, order = order)</h1>
  <p class="muted intro">${words.get("order.intro")}</p>
  <div class="columns">
    <section class="card storedOrder">
      <h2>${words.get("storedOrder")}</h2>
      <ol>
        @for(var moment : storedOrder)
          !{var fulfils = moment.type().equals("payment.paid");}
          <li class="${fulfils ? "fulfils" : moment.kind()}">
            <span>
              ${words.get("moment." + moment.kind(), words.gateway(order.provider()))}
              @if(!moment.type().isEmpty())<code>${moment.type()}</code>@endif
              @if(fulfils)<strong>${words.get("moment.fulfilled")}</strong>@endif
            </span>
            <time class="muted">${Storefront.timeOf(moment.at(), words)}</time>
          </li>
        @endfor
      </ol>
    </section>
    <section class="card summary">
      @template.demo.picture(product = order.product())
      <dl>
        <div><dt>${order.product().nameIn(words)}</dt><dd><b>${words.money(order.product().price())}</b></dd></div>
        <div><dt>${words.get("gateway")}</dt><dd>${words.gateway(order.provider())}</dd></div>
        <div><dt>${words.get("payment")}</dt><dd><code id="status">${status}</code></dd></div>
        <div><dt>${words.get("parcels")}</dt><dd id="parcels">${order.parcels()}</dd></div>
      </dl>
      @if(status.equals("pending") || status.equals("failed"))
        <a class="button primary" href="${order.checkoutUrl()}">${words.get("pay_now")}</a>
      @else
        <a class="button" href="/?lang=${words.language().code()}">${words.get("again")}</a>
      @endif
    </section>
  </div>
`)

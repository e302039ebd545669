@import dev.wasl.server.demo.*
@import dev.wasl.server.page.Messages
@import java.util.List
@param Messages messages
@param ShopOrder order
@param String status
@param List<Storefront.Attempt> attempts
@param List<Storefront.TimelineItem> timeline
@template.demo.layout(messages = messages, title = messages.get("order", order.name()), head = @`
  @template.live(root = "/", url = Storefront.pathOf(order.name(), messages.language()), state = status + attempts + timeline.size(), seconds = 5)
`, body = @`
  <h1>${messages.get("order", order.name())} @template.demo.fulfilment(messages = messages, order = order)</h1>
  <p class="muted intro">${messages.get("order.intro")}</p>
  <div class="columns">
    <section class="card timeline">
      <h2>${messages.get("timeline")}</h2>
      <ol>
        @for(var item : timeline)
          !{var fulfils = item.subject().equals("payment.paid");}
          <li class="${fulfils ? "fulfils" : item.kind()}">
            <span>
              ${messages.get("timeline." + item.kind(), messages.gateway(item.subject()))}
              @if(item.kind().equals("event"))<code>${item.subject()}</code>@endif
              @if(fulfils)<strong>${messages.get("timeline.fulfilled")}</strong>@endif
            </span>
            <time class="muted">${Storefront.timeOf(item.at(), messages)}</time>
          </li>
        @endfor
      </ol>
    </section>
    <section class="card summary">
      @template.demo.picture(product = order.product())
      <dl>
        <div><dt>${order.product().nameIn(messages)}</dt><dd><b>${messages.money(order.price())}</b></dd></div>
        <div><dt>${messages.get("status")}</dt><dd id="status" data-status="${status}">${messages.get("order." + status)}</dd></div>
        @for(var attempt : attempts)
          <div class="attempt"><dt>${messages.gateway(attempt.provider())}</dt><dd>${messages.get("payment." + attempt.status())}</dd></div>
        @endfor
        <div><dt>${messages.get("parcels")}</dt><dd id="parcels">${order.parcels()}</dd></div>
      </dl>
      @if(status.equals("open"))
        <a class="button primary" id="pay" href="${order.checkoutUrl()}">${messages.get("pay_now")}</a>
      @else
        <a class="button" id="again" href="/?lang=${messages.language().code()}">${messages.get("again")}</a>
      @endif
    </section>
  </div>
`)

@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.demo.*
@import dev.wasl.server.page.Messages
@import java.util.List
@param Messages messages
@param String cart
@param List<ShopGateway> gateways
@param FaultInjection faults
@param List<ShopOrder> orders
@template.demo.layout(messages = messages, title = messages.get("shop"), body = @`
  <h1>${messages.get("heading")}</h1>
  <p class="muted intro">${messages.get("intro")}</p>
  <form class="columns" method="post" action="/shop/orders?lang=${messages.language().code()}">
    <input type="hidden" name="cart" value="${cart}">
    <fieldset class="products">
      <legend>${messages.get("choose")}</legend>
      @for(var product : Product.values())
        <label class="choice">
          @template.demo.picture(product = product)
          <span class="about">
            <input type="radio" name="product" value="${EnumNames.of(product)}" checked="${product == Product.CARDAMOM}">
            <strong>${product.nameIn(messages)}</strong>
            <span class="muted">${messages.get(EnumNames.of(product) + ".about")}</span>
            <b>${messages.money(product.price())}</b>
          </span>
        </label>
      @endfor
    </fieldset>
    <div class="card till">
      <fieldset class="gateways">
        <legend>${messages.get("pay_with")}</legend>
        <label class="choice any">
          <input type="radio" name="provider" value="" checked>
          ${messages.get("any_gateway")}
        </label>
        @for(var gateway : gateways)
          <label class="choice">
            <input type="radio" name="provider" value="${gateway.provider()}">
            ${messages.gateway(gateway.provider())} <small class="muted">${gateway.currency()}</small>
          </label>
        @endfor
      </fieldset>
      <fieldset class="faults">
        <legend>${messages.get("faults")}</legend>
        @for(var fault : FaultInjection.Switch.values())
          <label>
            ${messages.get("fault." + EnumNames.of(fault), messages.gateway(faults.firstForCards()))}
            <input type="checkbox" role="switch" name="fault" value="${EnumNames.of(fault)}" checked="${faults.switchedOn().contains(fault)}">
          </label>
        @endfor
      </fieldset>
      <button class="button primary" id="buy">${messages.get("buy")}</button>
    </div>
    <section class="orders">
      <h2>${messages.get("orders")}</h2>
      <div class="card">
        @for(var order : orders)
          <a href="${Storefront.pathOf(order.name(), messages.language())}">
            <code>${order.name()}</code>
            <span class="what">${order.product().nameIn(messages)}</span>
            <span class="muted">${messages.money(order.price())}</span>
            @template.demo.fulfilment(messages = messages, order = order)
          </a>
        @endfor
      </div>
    </section>
  </form>
`)

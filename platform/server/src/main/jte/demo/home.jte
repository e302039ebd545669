@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.demo.*
@import dev.wasl.server.page.Messages
@import java.util.List
@import java.util.Set
@param Messages words
@param List<String> providers
@param Set<FaultInjection.Switch> faults
@param List<ShopOrder> orders
@template.demo.layout(words = words, title = words.get("shop"), body = @`
  <h1>${words.get("heading")}</h1>
  <p class="muted intro">${words.get("intro")}</p>
  <form class="columns" method="post" action="/shop/orders?lang=${words.language().code()}">
    <fieldset class="products">
      <legend>${words.get("choose")}</legend>
      @for(var product : Product.values())
        <label class="choice">
          @template.demo.picture(product = product)
          <span class="about">
            <input type="radio" name="product" value="${EnumNames.of(product)}" checked="${product == Product.CARDAMOM}">
            <strong>${product.nameIn(words)}</strong>
            <span class="muted">${words.get(EnumNames.of(product) + ".about")}</span>
            <b>${words.money(product.price())}</b>
          </span>
        </label>
      @endfor
    </fieldset>
    <div class="card till">
      <fieldset class="gateways">
        <legend>${words.get("pay_with")}</legend>
        @for(var provider : providers)
          <label class="choice">
            <input type="radio" name="provider" value="${provider}" checked="${provider.equals(providers.get(0))}">
            ${words.gateway(provider)}
          </label>
        @endfor
      </fieldset>
      <fieldset class="faults">
        <legend>${words.get("faults")}</legend>
        @for(var fault : FaultInjection.Switch.values())
          <label>
            ${words.get("fault." + EnumNames.of(fault))}
            <input type="checkbox" role="switch" name="fault" value="${EnumNames.of(fault)}" checked="${faults.contains(fault)}">
          </label>
        @endfor
      </fieldset>
      <button class="button primary" id="buy">${words.get("buy")}</button>
    </div>
    <section class="orders">
      <h2>${words.get("orders")}</h2>
      <div class="card">
        @for(var order : orders)
          <a href="${Storefront.pathOf(order.name(), words.language())}">
            <code>${order.name()}</code>
            <span class="what">${order.product().nameIn(words)}</span>
            <span class="muted">${words.gateway(order.provider())}</span>
            @template.demo.fulfilment(words = words, order = order)
          </a>
        @endfor
      </div>
    </section>
  </form>
`)

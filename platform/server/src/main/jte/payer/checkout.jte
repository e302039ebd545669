@import dev.wasl.server.payer.HostedCheckout
@import dev.wasl.server.payer.PayerPage
@import dev.wasl.spi.call.Checkouts.Action
@param PayerPage page
@param HostedCheckout checkout
@param String root
!{var messages = page.messages();}
!{var gateway = messages.gateway(page.payment().provider());}
@template.payer.layout(page = page, root = root, title = messages.get("code.title", gateway), lead = @`
  @if(checkout.action() instanceof Action.Widget widget)
    <section class="widget" id="widget">
      <h1>${messages.get("code.title", gateway)}</h1>
      <noscript><p class="alert">${messages.get("widget.scripts", gateway)}</p></noscript>
      $unsafe{checkout.formOf(widget)}
      <script src="${widget.script().toString()}" integrity="${widget.integrity()}" crossorigin="${widget.integrity() == null ? null : "anonymous"}"></script>
      @if(widget.initScript() != null)
        <script nonce="${checkout.nonce()}">$unsafe{widget.initScript()}</script>
      @endif
      <p class="aside">${messages.get("widget.missing")} <a id="check" href="${page.path("checkout")}">${messages.get("try_again")}</a></p>
    </section>
  @else
    <section class="lead" id="leaving">
      <h1>${messages.get("code.title", gateway)}</h1>
      <p class="muted">${messages.get("leaving.text", gateway)}</p>
      @if(checkout.action() instanceof Action.FormPost form)
        <form id="checkout" method="post" action="${form.url().toString()}" accept-charset="UTF-8">
          @for(var field : form.fields().entrySet())
            <input type="hidden" name="${field.getKey()}" value="${field.getValue()}">
          @endfor
          <button class="button primary">${messages.get("leaving.go", gateway)}</button>
        </form>
      @elseif(checkout.action() instanceof Action.Launch launch)
        <a class="button primary" id="checkout" href="${launch.url().toString()}">${messages.get("leaving.go", gateway)}</a>
      @endif
      <script src="${root}assets/leave.js"></script>
    </section>
  @endif
`, exit = @`
  @if(page.shop().isPresent())
    <a id="shop" href="${page.shop().get()}">${messages.get("back_to_shop")}</a>
  @endif
`)

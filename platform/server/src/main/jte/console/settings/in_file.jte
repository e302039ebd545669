@import dev.wasl.core.merchants.Endpoint
@import dev.wasl.core.merchants.Merchant
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.DeliveryPages
@param ConsoleView view
!{Merchant merchant = view.merchant();}
@template.console.settings.frame(view = view, tab = "business", title = view.text("settings"), body = @`
  <div class="heading">
    <h1><bdi>${merchant.brand().name()}</bdi></h1>
    @if(view.administersMany())<a class="button primary" id="new-merchant" href="${view.root()}/console/merchants/new">${view.text("merchants.new")}</a>@endif
  </div>
  <p class="note warn">${view.text("problem.in_file")} @if(view.administersMany())${view.text("business.in_file.new")}@endif</p>
  <section class="card">
    <h2>${view.text("details")}</h2>
    <dl class="facts">
      @template.console.part.fact(label = view.text("merchants.id"), value = merchant.id(), code = true)
      @template.console.part.fact(label = view.text("setting.mode"), value = view.text(merchant.live() ? "mode.live" : "mode.test"))
      @template.console.part.fact(label = view.text("setting.timezone"), value = merchant.zone())
      @template.console.part.fact(label = view.text("accounts"), value = merchant.accounts().isEmpty() ? null : @`@for(String provider : view.providers())<span class="badge">${view.provider(provider)}</span> @endfor`)
      @for(Endpoint endpoint : merchant.endpoints())
        @template.console.part.fact(label = view.text("endpoint"), value = DeliveryPages.hostOf(view, endpoint.id()), code = true)
      @endfor
      @template.console.part.fact(label = view.text("keys"), value = merchant.keys().size())
    </dl>
  </section>
`)

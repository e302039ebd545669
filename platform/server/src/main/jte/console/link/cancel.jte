@import dev.wasl.core.payments.OrderView
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param OrderView link
@template.console.part.frame(view = view, section = "links", title = view.text("link.cancel"), body = @`
  <form class="card form narrow" method="post">
    <h1>${view.text("link.cancel")}</h1>
    <p class="muted">${view.text("link.cancel.effect")}</p>
    <dl class="facts summary">
      @template.console.part.fact(label = view.text("link.description"), value = link.description())
      @template.console.part.fact(label = view.text("amount"), value = view.money(link.amount(), link.currency()))
    </dl>
    @template.console.part.guard(view = view)
    <div class="buttons">
      <button class="button primary" id="confirm">${view.text("cancel.confirm")}</button>
      <a class="button" href="${view.link("/links/" + link.order())}">${view.text("back")}</a>
    </div>
  </form>
`)

@import dev.wasl.core.payments.OrderView
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param OrderView link
@template.console.part.form(view = view, section = "links", title = view.text("link.cancel"), effect = view.text("link.cancel.effect"),
    confirm = view.text("cancel.confirm"), back = view.link("/links/" + link.order()), fields = @`
  <dl class="facts summary">
    @template.console.part.fact(label = view.text("link.description"), value = link.description())
    @template.console.part.fact(label = view.text("amount"), value = view.money(link.amount(), link.currency()))
  </dl>
`)

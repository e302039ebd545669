@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@import gg.jte.Content
@param Screen screen
@param PaymentView payment
@param String action
@param Content fields = null
@template.console.part.frame(screen = screen, section = "payments", title = screen.say(action + ".title"), body = @`
<form class="card form narrow" method="post">
  <h1>${screen.say(action + ".title")}</h1>
  <p class="muted">${screen.say(action + ".effect")}</p>
  <dl class="facts summary">
    @template.console.part.fact(label = screen.say("order"), value = payment.order())
    @template.console.part.fact(label = screen.say("customer"), value = payment.customer().name())
    @template.console.part.fact(label = screen.say("provider"), value = screen.provider(payment.provider()))
    @template.console.part.fact(label = screen.say("amount"), value = screen.money(payment.amount(), payment.currency()))
  </dl>
  @template.console.part.guard(screen = screen)
  ${fields}
  <div class="buttons">
    <button class="button primary" id="confirm">${screen.say(action + ".confirm")}</button>
    <a class="button" href="${screen.link("/payments/" + payment.id())}">${screen.say("back")}</a>
  </div>
</form>
`)

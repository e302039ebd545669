@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param PaymentView payment
@template.console.part.fact(label = screen.say("customer.name"), value = payment.customer().name())
@template.console.part.fact(label = screen.say("customer.email"), value = payment.customer().email())
@template.console.part.fact(label = screen.say("customer.phone"), value = payment.customer().phone())
@for(var entry : payment.metadata().entrySet())
  @template.console.part.fact(label = entry.getKey(), value = entry.getValue())
@endfor

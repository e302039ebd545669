@import dev.wasl.core.payments.PaymentView
@import dev.wasl.core.support.Codec
@import dev.wasl.server.console.ConsoleView
@import java.nio.charset.StandardCharsets
@param ConsoleView view
@param PaymentView payment
@if(payment.customer().id() != null)
  @template.console.part.fact(label = view.text("customer.id"), value = @`<a href="${view.link("/cards", "customer", payment.customer().id())}"><bdi>${payment.customer().id()}</bdi></a>`)
@endif
@template.console.part.fact(label = view.text("customer.name"), value = payment.customer().name())
@template.console.part.fact(label = view.text("customer.email"), value = payment.customer().email())
@template.console.part.fact(label = view.text("customer.phone"), value = payment.customer().phone())
@for(var entry : payment.metadata().entrySet())
  @template.console.part.fact(label = entry.getKey(), value = entry.getValue() instanceof String text ? text : new String(Codec.show(entry.getValue()), StandardCharsets.UTF_8), code = !(entry.getValue() instanceof String))
@endfor

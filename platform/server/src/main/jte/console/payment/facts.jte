@import dev.wasl.core.order.Payment
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param PaymentView payment
@template.console.part.fact(label = screen.say("order"), value = payment.order())
@template.console.part.fact(label = screen.say("payment.id"), value = payment.id(), code = true)
@template.console.part.fact(label = screen.say("provider"), value = screen.provider(payment.provider()))
@template.console.part.fact(label = screen.say("payment.failure_detail"), value = payment.failureDetail())
@template.console.part.fact(label = screen.say("payment.code"), value = payment.action() == null ? null : payment.action().get("code"), code = true)
@for(PaymentView.ChargeView charge : payment.charges())
  @template.console.part.fact(label = screen.say("transaction"), value = charge.transactionId(), code = true)
  @template.console.part.fact(label = screen.say("payment.received"), value = screen.money(charge.amount(), charge.currency()))
  @template.console.part.fact(label = screen.say("payment.method"), value = charge.method() == null ? null : screen.name("method", charge.method()))
  @template.console.part.fact(label = screen.say("payment.card"), value = charge.lastFour() == null ? null : "•••• " + charge.lastFour(), code = true)
@endfor
@template.console.part.fact(label = screen.say("payment.refunded"), value = payment.amountRefunded() == 0 ? null : screen.money(payment.amountRefunded(), payment.currency()))
@if(payment.wallet() != null)
  @template.console.part.fact(label = screen.say("wallet"), value = @`<a href="${screen.link("/wallets/entries", "name", payment.wallet())}"><bdi>${payment.wallet()}</bdi></a>`)
@endif
@template.console.part.fact(label = screen.say("payment.description"), value = payment.description())
@template.console.part.fact(label = screen.say("created"), value = screen.time(payment.createdAt()))
@template.console.part.fact(label = screen.say("payment.expires"), value = payment.status() == Payment.Status.PENDING ? screen.time(payment.expiresAt()) : null)

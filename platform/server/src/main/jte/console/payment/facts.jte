@import dev.wasl.core.domain.Payment
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.web.ConsoleView
@param ConsoleView view
@param PaymentView payment
@template.console.part.fact(label = view.say("order"), value = payment.order())
@template.console.part.fact(label = view.say("payment.id"), value = payment.id(), code = true)
@template.console.part.fact(label = view.say("provider"), value = view.provider(payment.provider()))
@template.console.part.fact(label = view.say("payment.failure_detail"), value = payment.failureDetail())
@template.console.part.fact(label = view.say("payment.code"), value = payment.action() instanceof dev.wasl.core.payments.PaymentView.ReferenceAction reference ? reference.code() : null, code = true)
@for(PaymentView.ChargeView charge : payment.charges())
  @template.console.part.fact(label = view.say("transaction"), value = charge.transactionId(), code = true)
  @template.console.part.fact(label = view.say("payment.received"), value = view.money(charge.amount(), charge.currency()))
  @template.console.part.fact(label = view.say("payment.method"), value = charge.method() == null ? null : view.name("method", charge.method()))
  @template.console.part.fact(label = view.say("payment.card"), value = charge.lastFour() == null ? null : "•••• " + charge.lastFour(), code = true)
@endfor
@template.console.part.fact(label = view.say("payment.refunded"), value = payment.amountRefunded() == 0 ? null : view.money(payment.amountRefunded(), payment.currency()))
@if(payment.wallet() != null)
  @template.console.part.fact(label = view.say("wallet"), value = @`<a href="${view.link("/wallets/entries", "name", payment.wallet())}"><bdi>${payment.wallet()}</bdi></a>`)
@endif
@template.console.part.fact(label = view.say("payment.description"), value = payment.description())
@template.console.part.fact(label = view.say("created"), value = view.time(payment.createdAt()))
@template.console.part.fact(label = view.say("payment.expires"), value = payment.status() == Payment.Status.PENDING ? view.time(payment.expiresAt()) : null)

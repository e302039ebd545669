@import dev.wasl.core.domain.Payment
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param PaymentView payment
@template.console.part.fact(label = view.text("order"), value = payment.order())
@template.console.part.fact(label = view.text("payment.id"), value = payment.id(), code = true)
@template.console.part.fact(label = view.text("provider"), value = view.provider(payment.provider()))
@template.console.part.fact(label = view.text("payment.failure_detail"), value = payment.failureDetail())
@template.console.part.fact(label = view.text("cards.one"), value = payment.paymentMethod(), code = true)
@template.console.part.fact(label = view.text("cards.decline_code"), value = payment.declineCode(), code = true)
@template.console.part.fact(label = view.text("cards.advice"), value = payment.retryAdvice() == null ? null : view.name("advice", payment.retryAdvice()))
@template.console.part.fact(label = view.text("cards.link"), value = payment.failureReason() == Payment.Failure.AUTHENTICATION_REQUIRED ? payment.checkoutUrl() : null, code = true)
@template.console.part.fact(label = view.text("payment.code"), value = payment.action() instanceof dev.wasl.core.payments.PaymentView.ReferenceAction reference ? reference.code() : null, code = true)
@for(var hold : payment.holds())
  @template.console.part.fact(label = view.text("hold.id"), value = hold.transactionId(), code = true)
  @template.console.part.fact(label = view.text("hold.amount"), value = view.money(hold.amount(), hold.currency()))
  @template.console.part.fact(label = view.text("hold.status"), value = view.name("hold", hold.status()))
  @template.console.part.fact(label = view.text("hold.failure"), value = hold.failureReason())
@endfor
@template.console.part.fact(label = view.text("hold.until"), value = payment.status() == Payment.Status.AUTHORIZED ? view.time(payment.captureBefore()) : null)
@for(PaymentView.ChargeView charge : payment.charges())
  @template.console.part.fact(label = view.text("transaction"), value = charge.transactionId(), code = true)
  @template.console.part.fact(label = view.text("payment.received"), value = view.money(charge.amount(), charge.currency()))
  @template.console.part.fact(label = view.text("payment.method"), value = charge.method() == null ? null : view.name("method", charge.method()))
  @template.console.part.fact(label = view.text("payment.card"), value = charge.lastFour() == null ? null : "•••• " + charge.lastFour(), code = true)
@endfor
@template.console.part.fact(label = view.text("payment.refunded"), value = payment.amountRefunded() == 0 ? null : view.money(payment.amountRefunded(), payment.currency()))
@for(PaymentView.DisputeView dispute : payment.disputes())
  @template.console.part.fact(label = view.text("payment.dispute"), value = @`<code>${dispute.reference()}</code> · ${view.money(dispute.amount(), dispute.currency())} · ${view.name("dispute", dispute.status())}`)
@endfor
@if(payment.wallet() != null)
  @template.console.part.fact(label = view.text("wallet"), value = @`<a href="${view.link("/wallets/entries", "name", payment.wallet())}"><bdi>${payment.wallet()}</bdi></a>`)
@endif
@template.console.part.fact(label = view.text("payment.description"), value = payment.description())
@template.console.part.fact(label = view.text("created"), value = view.time(payment.createdAt()))
@template.console.part.fact(label = view.text("payment.paid_at"), value = payment.paidAt() == null ? null : view.time(payment.paidAt()))
@template.console.part.fact(label = view.text("payment.expires"), value = payment.status() == Payment.Status.PENDING ? view.time(payment.expiresAt()) : null)

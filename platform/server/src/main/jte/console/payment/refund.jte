@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.payment.Dossier
@import dev.wasl.spi.Money
@param Screen screen
@param Dossier dossier
!{Money most = new Money(dossier.refundable(), dossier.payment().currency());}
@template.console.payment.confirm(screen = screen, payment = dossier.payment(), action = "refund", fields = @`
<label>${screen.say("refund.amount", most.currency())}
  <input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required autofocus value="${screen.value("amount").isEmpty() ? most.major().toPlainString() : screen.value("amount")}">
  <small>${screen.say("refund.most", screen.words().money(most))}</small>
</label>
<label>${screen.say("refund.reason")}<input name="reason" dir="auto" maxlength="500" value="${screen.value("reason")}"></label>
`)

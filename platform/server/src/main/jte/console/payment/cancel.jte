@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.payment.Dossier
@param Screen screen
@param Dossier dossier
@template.console.payment.confirm(screen = screen, payment = dossier.payment(), action = "cancel")

@import dev.wasl.core.reconcile.Run
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param Run run
<a href="${screen.link("/reconciliation/" + run.id())}">@template.console.part.badge(screen = screen, group = "run", state = run.status())</a>

@import dev.wasl.core.reconciliation.Run
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Run run
<a href="${view.link("/reconciliation/" + run.id())}">@template.console.part.badge(view = view, group = "run", state = run.status())</a>

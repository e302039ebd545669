@import dev.wasl.core.reconciliation.ReconciledDays.ReconciledDay
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param ReconciledDay day
<a href="${view.link("/reconciliation/" + day.run())}">@template.console.part.badge(view = view, group = "run", state = day.status())</a>

@import dev.wasl.core.reconciliation.Run
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Run run
${run.date().equals(run.to()) ? view.day(run.date(), "day") : view.text("reconciliation.period", view.day(run.date(), "day"), view.day(run.to(), "day"))}

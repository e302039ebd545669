@import dev.wasl.core.reconciliation.Run
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Page<Run> page
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("reconciliation.runs"), body = @`
<div class="heading">
  <div><p><a href="${view.link("/reconciliation")}">${view.text("reconciliation")}</a></p><h1>${view.text("reconciliation.runs")}</h1></div>
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("day")}</th><th>${view.text("provider")}</th><th>${view.text("status")}</th><th>${view.text("activity.who")}</th></tr></thead>
    <tbody>
      @for(Run run : page.data())
        <tr>
          <td class="long"><a class="row strong" href="${view.link("/reconciliation/" + run.id())}">@template.console.reconciliation.period(view = view, run = run)</a></td>
          <td>${view.provider(run.provider())}</td>
          <td>@template.console.part.badge(view = view, group = "run", state = run.status())</td>
          <td class="long muted">${view.name("source", run.source())} · ${view.text("reconciliation.started", view.actor(run.actor()), view.time(run.createdAt()))}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "reconciliation.none")
</section>
`)

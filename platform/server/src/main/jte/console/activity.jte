@import dev.wasl.core.support.Page
@import dev.wasl.core.schema.tables.records.OperatorActionsRecord
@import dev.wasl.server.console.activity.ActivityPage
@import dev.wasl.server.console.web.ConsoleView
@import java.util.Optional
@param ConsoleView view
@param Page<OperatorActionsRecord> page
@template.console.part.frame(view = view, section = "activity", title = view.say("activity"), body = @`
<div class="heading"><div><h1>${view.say("activity")}</h1><p class="muted">${view.say("activity.about")}</p></div></div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.say("activity.action")}</th><th>${view.say("activity.who")}</th><th>${view.say("details")}</th><th class="wide">${view.say("activity.address")}</th><th>${view.say("time")}</th></tr></thead>
    <tbody>
      @for(OperatorActionsRecord action : page.data())
        !{Optional<String> subject = ActivityPage.pageOf(action.getSubject());}
        <tr>
          <td class="strong">@if(subject.isPresent())<a class="row" href="${view.link(subject.get())}">${view.name("did", action.getAction())}</a>@else${view.name("did", action.getAction())}@endif</td>
          <td><bdi>${action.getOperator()}</bdi></td>
          <td class="muted answer"><bdi>${subject.isPresent() ? "" : action.getSubject()} ${action.getDetail()}</bdi></td>
          <td class="muted wide"><code>${action.getAddress()}</code></td>
          <td class="muted time">${view.time(action.getActedAt())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

@import dev.wasl.core.request.Page
@import dev.wasl.core.schema.tables.records.OperatorActionsRecord
@import dev.wasl.server.console.activity.ActivityPage
@import dev.wasl.server.console.desk.Screen
@import java.util.Optional
@param Screen screen
@param Page<OperatorActionsRecord> page
@template.console.part.frame(screen = screen, section = "activity", title = screen.say("activity"), body = @`
<div class="heading"><div><h1>${screen.say("activity")}</h1><p class="muted">${screen.say("activity.about")}</p></div></div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${screen.say("activity.action")}</th><th>${screen.say("activity.who")}</th><th>${screen.say("details")}</th><th class="wide">${screen.say("activity.address")}</th><th>${screen.say("time")}</th></tr></thead>
    <tbody>
      @for(OperatorActionsRecord action : page.data())
        !{Optional<String> subject = ActivityPage.pageOf(action.getSubject());}
        <tr>
          <td class="strong">@if(subject.isPresent())<a class="row" href="${screen.link(subject.get())}">${screen.name("did", action.getAction())}</a>@else${screen.name("did", action.getAction())}@endif</td>
          <td><bdi>${action.getOperator()}</bdi></td>
          <td class="muted answer"><bdi>${subject.isPresent() ? "" : action.getSubject()} ${action.getDetail()}</bdi></td>
          <td class="muted wide"><code>${action.getAddress()}</code></td>
          <td class="muted time">${screen.time(action.getActedAt())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(screen = screen, page = page, empty = "nothing")
</section>
`)

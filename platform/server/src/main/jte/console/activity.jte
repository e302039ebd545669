@import dev.wasl.core.support.Page
@import dev.wasl.core.operators.Activity
@import dev.wasl.server.console.ActivityPage
@import dev.wasl.server.console.ConsoleView
@import java.util.Optional
@param ConsoleView view
@param Page<Activity.Entry> page
@template.console.part.frame(view = view, section = "activity", title = view.text("activity"), body = @`
<div class="heading"><div><h1>${view.text("activity")}</h1><p class="muted">${view.text("activity.about")}</p></div></div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("activity.action")}</th><th>${view.text("activity.who")}</th><th>${view.text("details")}</th><th class="wide">${view.text("activity.address")}</th><th>${view.text("time")}</th></tr></thead>
    <tbody>
      @for(Activity.Entry action : page.data())
        !{Optional<String> subject = ActivityPage.pageOf(action.subject());}
        <tr>
          <td class="strong">@if(subject.isPresent())<a class="row" href="${view.link(subject.get())}">${view.name("did", action.action())}</a>@else${view.name("did", action.action())}@endif</td>
          <td><bdi>${action.operator().contains(":") ? view.actor(action.operator()) : action.operator()}</bdi></td>
          <td class="muted answer"><bdi>${subject.isPresent() ? "" : action.subject()}</bdi> <bdi>${ActivityPage.detailOf(view, action)}</bdi></td>
          <td class="muted wide"><code>${action.address()}</code></td>
          <td class="muted time">${view.time(action.at())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

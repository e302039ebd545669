@import dev.wasl.core.operators.Activity
@import dev.wasl.core.support.EnumNames
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ActivityPage
@import dev.wasl.server.console.ConsoleView
@import java.util.Optional
@param ConsoleView view
@param Page<Activity.Entry> page
@template.console.part.frame(view = view, section = "activity", title = view.text("activity"), body = @`
<div class="heading"><div><h1>${view.text("activity")}</h1><p class="muted">${view.text("activity.about")}</p></div></div>
<form class="filters">
    <label>${view.text("activity.action")}
      <select name="action">
        <option value="">${view.text("all")}</option>
        @for(Activity.Action each : Activity.Action.values())
          <option value="${EnumNames.of(each)}" selected="${EnumNames.of(each).equals(view.value("action"))}">${view.name("did", each)}</option>
        @endfor
      </select>
    </label>
    <label>${view.text("activity.who")}<input name="who" dir="auto" value="${view.value("who")}"></label>
    <label>${view.text("from")}<input type="date" name="from" value="${view.value("from")}"></label>
    <label>${view.text("to")}<input type="date" name="to" value="${view.value("to")}"></label>
    <button class="button">${view.text("filter")}</button>
  </form>
  <section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("activity.action")}</th><th>${view.text("activity.who")}</th><th>${view.text("details")}</th><th class="wide">${view.text("activity.address")}</th><th>${view.text("time")}</th></tr></thead>
    <tbody>
      @for(Activity.Entry action : page.data())
        !{Optional<String> subject = ActivityPage.pageOf(action.subject());}
        <tr>
          <td class="strong">@if(subject.isPresent())<a class="row" href="${view.link(subject.get())}">${view.name("did", action.action())}</a>@else${view.name("did", action.action())}@endif</td>
          <td><bdi>${action.operator().contains(":") ? view.actor(action.operator()) : action.operator()}</bdi></td>
          <td class="muted answer details">@for(String detail : ActivityPage.detailsOf(view, action))<span><bdi>${detail}</bdi></span>@endfor</td>
          <td class="muted wide time"><code>${action.address()}</code></td>
          <td class="muted time">${view.time(action.at())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = "nothing")
</section>
`)

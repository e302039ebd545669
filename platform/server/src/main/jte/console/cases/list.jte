@import dev.wasl.core.request.Page
@import dev.wasl.core.view.CaseView
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param boolean open
@param Page<CaseView> page
@template.console.part.frame(screen = screen, section = "cases", title = screen.say("cases"), body = @`
<div class="heading">
  <div><h1>${screen.say("cases")}</h1><p class="muted">${screen.say("cases.about")}</p></div>
  <div class="tabs">
    @template.console.part.tab(href = screen.link("/cases"), current = open, label = screen.say("cases.open"))
    @template.console.part.tab(href = screen.link("/cases?status=resolved"), current = !open, label = screen.say("cases.resolved"))
  </div>
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${screen.say("cases.what")}</th><th class="amount">${screen.say("cases.stake")}</th><th>${screen.say(open ? "cases.opened" : "cases.decision")}</th></tr></thead>
    <tbody>
      @for(CaseView matter : page.data())
        <tr>
          <td class="long">
            <a class="row" href="${screen.link("/cases/" + matter.id())}">${screen.name("case", matter.kind())}</a>
            @if(matter.occurrences() > 1)<span class="badge" dir="ltr">×${screen.number(matter.occurrences())}</span>@endif
            <p class="muted">${screen.name("explain", matter.kind())}</p>
          </td>
          <td class="amount strong">@if(matter.amount() != null)${screen.money(matter.amount(), matter.currency())}@endif</td>
          <td class="muted time">${matter.resolution() == null ? screen.ago(matter.openedAt()) : screen.name("action", matter.resolution().action())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(screen = screen, page = page, empty = open ? "cases.none" : "nothing")
</section>
`)

@import dev.wasl.core.reconcile.Run
@import dev.wasl.server.console.desk.Screen
@import java.time.LocalDate
@import java.util.List
@import java.util.Optional
@param Screen screen
@param List<LocalDate> days
@param List<Run> runs
@template.console.part.frame(screen = screen, section = "reconciliation", title = screen.say("reconciliation"), body = @`
<div class="heading">
  <div><h1>${screen.say("reconciliation")}</h1><p class="muted">${screen.say("reconciliation.about")}</p></div>
  <a class="button" href="${screen.link("/reconciliation/report")}">${screen.say("report")}</a>
  @if(screen.mayMoveMoney())<a class="button primary" id="upload" href="${screen.link("/reconciliation/upload")}">${screen.say("upload")}</a>@endif
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${screen.say("day")}</th>@for(String provider : screen.providers())<th>${screen.provider(provider)}</th>@endfor</tr></thead>
    <tbody>
      @for(LocalDate day : days)
        <tr>
          <td class="long"><a class="strong" href="${screen.link("/reconciliation/report", "date", day.toString())}">${screen.day(day, "day")}</a></td>
          @for(String provider : screen.providers())
            !{Optional<Run> run = runs.stream().filter(each -> each.date().equals(day) && each.provider().equals(provider)).findFirst();}
            <td class="muted" data-label="${screen.provider(provider)}">
              @if(run.isPresent())@template.console.reconciliation.result(screen = screen, run = run.get())@else${screen.say("reconciliation.none")}@endif
            </td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
  <div class="pager">
    @if(!screen.value("to").isEmpty())<a class="button" href="${screen.link("/reconciliation")}">${screen.say("page.first")}</a>@endif
    <a class="button" href="${screen.with("to", days.get(days.size() - 1).minusDays(1))}">${screen.say("reconciliation.earlier")}</a>
  </div>
</section>
`)

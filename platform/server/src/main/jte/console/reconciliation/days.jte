@import dev.wasl.core.reconciliation.ReconciledDays.ReconciledDay
@import dev.wasl.server.console.ConsoleView
@import java.time.LocalDate
@import java.util.List
@import java.util.Optional
@param ConsoleView view
@param List<LocalDate> days
@param List<ReconciledDay> states
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("reconciliation"), body = @`
<div class="heading">
  <div><h1>${view.text("reconciliation")}</h1><p class="muted">${view.text("reconciliation.about")}</p></div>
  <a class="button" href="${view.link("/reconciliation/report")}">${view.text("report")}</a>
  @if(view.mayMoveMoney())<a class="button primary" id="upload" href="${view.link("/reconciliation/upload")}">${view.text("upload")}</a>@endif
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("day")}</th>@for(String provider : view.providers())<th>${view.provider(provider)}</th>@endfor</tr></thead>
    <tbody>
      @for(LocalDate day : days)
        <tr>
          <td class="long"><a class="strong" href="${view.link("/reconciliation/report", "date", day.toString())}">${view.day(day, "day")}</a></td>
          @for(String provider : view.providers())
            !{Optional<ReconciledDay> state = states.stream().filter(each -> each.date().equals(day) && each.provider().equals(provider)).findFirst();}
            <td class="muted" data-label="${view.provider(provider)}">
              @if(state.isPresent())
                @template.console.reconciliation.result(view = view, day = state.get())
                @if(state.get().runs().size() > 1)<a class="after" href="${view.link("/reconciliation/runs", "provider", provider)}&amp;date=${day.toString()}">${view.text("reconciliation.run_count", state.get().runs().size())}</a>@endif
              @else
                ${view.text("reconciliation.none")}
              @endif
            </td>
          @endfor
        </tr>
      @endfor
    </tbody>
  </table>
  <div class="pager">
    @if(!view.value("to").isEmpty())<a class="button" href="${view.link("/reconciliation")}">${view.text("page.first")}</a>@endif
    <a class="button" href="${view.with("to", days.get(days.size() - 1).minusDays(1))}">${view.text("reconciliation.earlier")}</a>
  </div>
</section>
`)

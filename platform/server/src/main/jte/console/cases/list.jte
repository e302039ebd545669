@import dev.wasl.core.cases.CaseView
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.CaseRow
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param boolean open
@param Page<CaseRow> page
@template.console.part.frame(view = view, section = "cases", title = view.text("cases"), body = @`
<div class="heading">
  <div><h1>${view.text("cases")}</h1><p class="muted">${view.text("cases.about")}</p></div>
  <div class="tabs">
    @template.console.part.tab(href = view.link("/cases"), current = open, label = view.text("cases.open"))
    @template.console.part.tab(href = view.link("/cases?status=resolved"), current = !open, label = view.text("cases.resolved"))
  </div>
</div>
<section class="card">
  <table class="stacks">
    <thead><tr><th>${view.text("cases.what")}</th><th class="amount">${view.text("cases.stake")}</th><th>${view.text(open ? "cases.opened" : "cases.decision")}</th></tr></thead>
    <tbody>
      @for(CaseRow found : page.data())
          !{CaseView supportCase = found.supportCase();}
        <tr>
          <td class="long">
            <a class="row" href="${view.linkAt(supportCase.merchant(), "/cases/" + supportCase.id())}">${view.name("case", supportCase.kind())}</a>
            @if(supportCase.occurrences() > 1)<span class="badge" dir="ltr">×${view.number(supportCase.occurrences())}</span>@endif
            @if(view.isAcrossMerchants())<p><bdi>${view.merchantName(supportCase.merchant())}</bdi>@if(view.isTestMerchant(supportCase.merchant())) <span class="badge warn">${view.text("mode.test")}</span>@endif</p>@endif
              @if(found.subject().isPresent())@template.console.part.subject(view = view, subject = found.subject().get())@endif
              <p class="muted">${view.name("explain", supportCase.kind())}</p>
          </td>
          <td class="amount strong">@if(found.offer().amount() != null)${view.messages().money(found.offer().amount())}@endif</td>
          <td class="muted time">${supportCase.resolution() == null ? view.ago(supportCase.openedAt()) : view.name("action", supportCase.resolution().action())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
  @template.console.part.pager(view = view, page = page, empty = open ? "cases.none" : "nothing")
</section>
`)

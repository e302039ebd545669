@import dev.wasl.core.cases.CaseView
@import dev.wasl.core.domain.Case
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.CasePages
@import dev.wasl.server.console.CaseRow
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.Subject
@import dev.wasl.spi.Money
@import java.util.Optional
@param ConsoleView view
@param CaseRow row
@param Optional<String> summary
!{CaseView supportCase = row.supportCase(); Money stake = row.offer().amount();}
@template.console.part.frame(view = view, section = "cases", title = view.name("case", supportCase.kind()), body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/cases")}">${view.text("cases")}</a></p>
    <h1>${view.name("case", supportCase.kind())} @template.console.part.badge(view = view, group = "cases", state = supportCase.status())</h1>
  </div>
</div>
<div class="columns">
  <div>
    <section class="card form">
      <h2>${view.text("cases.what")}</h2>
      <p>${view.name("explain", supportCase.kind())}</p>
      @if(summary.isPresent())
        <p class="quote">${summary.get()}</p>
      @else
        <details><summary>${view.text("cases.original")}</summary><p class="quote" lang="en" dir="ltr">${supportCase.summary()}</p></details>
      @endif
    </section>
    @if(supportCase.resolution() != null)
      <section class="card">
        <h2>${view.text("cases.decision")}</h2>
        <dl class="facts">
          @template.console.part.fact(label = view.text("activity.action"), value = view.name("action", supportCase.resolution().action()))
          @template.console.part.fact(label = view.text("activity.who"), value = view.actor(supportCase.resolution().actor()))
          @template.console.part.fact(label = view.text("time"), value = view.time(supportCase.resolution().resolvedAt()))
          @template.console.part.fact(label = view.text("cases.note"), value = supportCase.resolution().note().isEmpty() ? null : view.translator().reason(supportCase.resolution().note()))
        </dl>
      </section>
    @else
      <form class="card form" method="post">
        <fieldset disabled="${!view.mayMoveMoney()}">
          <legend><h2>${view.text("cases.choose")}</h2></legend>
          @for(Case.Action action : row.offer().actions())
            <label class="choice">
              <input type="radio" name="action" value="${EnumNames.of(action)}" required checked="${EnumNames.of(action).equals(view.value("action"))}">
              <span><strong>${view.name("action", action)}</strong><small>${CasePages.consequence(view, supportCase.kind(), action)}</small></span>
            </label>
          @endfor
        </fieldset>
        @if(view.mayMoveMoney())
          @template.console.part.guard(view = view)
            @if(supportCase.actions().contains(Case.Action.REFUND))<input type="hidden" name="shown" value="${stake.minor()}">@endif
          @if(supportCase.actions().contains(Case.Action.RECORD_REFUND))
            <label>${view.text("cases.refunded", supportCase.currency())}<input name="amount" dir="ltr" inputmode="decimal" value="${view.value("amount")}"></label>
          @endif
          <label>${view.text("cases.why")}<textarea name="note" dir="auto" rows="2" maxlength="1000" required>${view.value("note")}</textarea></label>
          <div class="buttons"><button class="button primary" id="confirm">${view.text("cases.confirm")}</button></div>
        @else
          <p class="muted">${view.text("cases.viewer")}</p>
        @endif
      </form>
    @endif
  </div>
  <section class="card">
    <h2>${view.text("details")}</h2>
    <dl class="facts">
      @template.console.part.fact(label = view.text("cases.stake"), value = stake == null ? null : view.messages().money(stake))
      @if(row.subject().isPresent())
          !{Subject subject = row.subject().get();}
        @template.console.part.fact(label = view.text("order"), value = @`<a href="${view.link("/payments/" + supportCase.payment())}"><bdi>${subject.order().name().value()}</bdi></a>`)
        @template.console.part.fact(label = view.text("cases.asked"), value = view.messages().money(subject.order().payment(subject.payment()).spec().terms().amount()))
        @template.console.part.fact(label = view.text("provider"), value = view.provider(subject.provider()))
        @template.console.part.fact(label = view.text("customer"), value = subject.customer())
      @endif
      @if(supportCase.kind() == Case.Kind.RECONCILIATION)
        @template.console.part.fact(label = view.text("reconciliation"), value = @`<a id="runs" href="${view.link("/reconciliation/runs", "case", supportCase.id())}">${view.text("reconciliation.found_by")}</a>`)
      @elseif(supportCase.kind() == Case.Kind.PAYOUT_FAILED)
        @template.console.part.fact(label = view.text("payouts"), value = @`<a href="${view.link("/payouts")}">${view.text("overview.all")}</a>`)
      @endif
      @template.console.part.fact(label = view.text("cases.opened"), value = view.time(supportCase.openedAt()))
      @template.console.part.fact(label = view.text("cases.times"), value = supportCase.occurrences() > 1 ? view.number(supportCase.occurrences()) : null)
      @template.console.part.fact(label = view.text("cases.id"), value = supportCase.id(), code = true)
    </dl>
  </section>
</div>
`)

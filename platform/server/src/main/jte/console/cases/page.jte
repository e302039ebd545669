@import dev.wasl.core.domain.Case
@import dev.wasl.core.support.EnumNames
@import dev.wasl.core.cases.CaseView
@import dev.wasl.core.payments.PaymentView
@import dev.wasl.server.console.cases.CasePages
@import dev.wasl.server.console.web.ConsoleView
@import java.util.Optional
@param ConsoleView view
@param CaseView supportCase
@param Optional<PaymentView> payment
@template.console.part.frame(view = view, section = "cases", title = view.name("case", supportCase.kind()), body = @`
<div class="heading">
  <div>
    <p><a href="${view.link("/cases")}">${view.say("cases")}</a></p>
    <h1>${view.name("case", supportCase.kind())} @template.console.part.badge(view = view, group = "cases", state = supportCase.status())</h1>
  </div>
</div>
<div class="columns">
  <div>
    <section class="card form">
      <h2>${view.say("cases.what")}</h2>
      <p>${view.name("explain", supportCase.kind())}</p>
      <p class="quote" lang="en" dir="ltr">${supportCase.summary()}</p>
    </section>
    @if(supportCase.resolution() != null)
      <section class="card">
        <h2>${view.say("cases.decision")}</h2>
        <dl class="facts">
          @template.console.part.fact(label = view.say("activity.action"), value = view.name("action", supportCase.resolution().action()))
          @template.console.part.fact(label = view.say("activity.who"), value = view.actor(supportCase.resolution().actor()))
          @template.console.part.fact(label = view.say("time"), value = view.time(supportCase.resolution().resolvedAt()))
          @template.console.part.fact(label = view.say("cases.note"), value = supportCase.resolution().note().isEmpty() ? null : supportCase.resolution().note())
        </dl>
      </section>
    @else
      <form class="card form" method="post">
        <fieldset disabled="${!view.mayMoveMoney()}">
          <legend><h2>${view.say("cases.choose")}</h2></legend>
          @for(Case.Action action : supportCase.actions())
            <label class="choice">
              <input type="radio" name="action" value="${EnumNames.of(action)}" required checked="${EnumNames.of(action).equals(view.value("action"))}">
              <span><strong>${view.name("action", action)}</strong><small>${CasePages.consequence(view, supportCase.kind(), action)}</small></span>
            </label>
          @endfor
        </fieldset>
        @if(view.mayMoveMoney())
          @template.console.part.guard(view = view)
          @if(supportCase.actions().contains(Case.Action.RECORD_REFUND))
            <label>${view.say("cases.refunded", supportCase.currency())}<input name="amount" dir="ltr" inputmode="decimal" value="${view.value("amount")}"></label>
          @endif
          <label>${view.say("cases.why")}<textarea name="note" dir="auto" rows="2" maxlength="1000" required>${view.value("note")}</textarea></label>
          <div class="buttons"><button class="button primary" id="confirm">${view.say("cases.confirm")}</button></div>
        @else
          <p class="muted">${view.say("cases.viewer")}</p>
        @endif
      </form>
    @endif
  </div>
  <section class="card">
    <h2>${view.say("details")}</h2>
    <dl class="facts">
      @template.console.part.fact(label = view.say("cases.stake"), value = supportCase.amount() == null ? null : view.money(supportCase.amount(), supportCase.currency()))
      @if(payment.isPresent())
        @template.console.part.fact(label = view.say("order"), value = @`<a href="${view.link("/payments/" + supportCase.payment())}"><bdi>${payment.get().order()}</bdi></a>`)
        @template.console.part.fact(label = view.say("cases.asked"), value = view.money(payment.get().amount(), payment.get().currency()))
        @template.console.part.fact(label = view.say("provider"), value = view.provider(payment.get().provider()))
        @template.console.part.fact(label = view.say("customer"), value = payment.get().customer().name())
      @endif
      @template.console.part.fact(label = view.say("cases.opened"), value = view.time(supportCase.openedAt()))
      @template.console.part.fact(label = view.say("cases.times"), value = supportCase.occurrences() > 1 ? view.number(supportCase.occurrences()) : null)
      @template.console.part.fact(label = view.say("cases.id"), value = supportCase.id(), code = true)
    </dl>
  </section>
</div>
`)

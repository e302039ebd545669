@import dev.wasl.core.cases.Case
@import dev.wasl.core.text.Names
@import dev.wasl.core.view.CaseView
@import dev.wasl.core.view.PaymentView
@import dev.wasl.server.console.cases.CasePages
@import dev.wasl.server.console.desk.Screen
@import java.util.Optional
@param Screen screen
@param CaseView matter
@param Optional<PaymentView> payment
@template.console.part.frame(screen = screen, section = "cases", title = screen.name("case", matter.kind()), body = @`
<div class="heading">
  <div>
    <p><a href="${screen.link("/cases")}">${screen.say("cases")}</a></p>
    <h1>${screen.name("case", matter.kind())} @template.console.part.badge(screen = screen, group = "cases", state = matter.status())</h1>
  </div>
</div>
<div class="columns">
  <div>
    <section class="card form">
      <h2>${screen.say("cases.what")}</h2>
      <p>${screen.name("explain", matter.kind())}</p>
      <p class="quote" lang="en" dir="ltr">${matter.summary()}</p>
    </section>
    @if(matter.resolution() != null)
      <section class="card">
        <h2>${screen.say("cases.decision")}</h2>
        <dl class="facts">
          @template.console.part.fact(label = screen.say("activity.action"), value = screen.name("action", matter.resolution().action()))
          @template.console.part.fact(label = screen.say("activity.who"), value = screen.actor(matter.resolution().actor()))
          @template.console.part.fact(label = screen.say("time"), value = screen.time(matter.resolution().resolvedAt()))
          @template.console.part.fact(label = screen.say("cases.note"), value = matter.resolution().note().isEmpty() ? null : matter.resolution().note())
        </dl>
      </section>
    @else
      <form class="card form" method="post">
        <fieldset disabled="${!screen.mayMoveMoney()}">
          <legend><h2>${screen.say("cases.choose")}</h2></legend>
          @for(Case.Action action : matter.actions())
            <label class="choice">
              <input type="radio" name="action" value="${Names.of(action)}" required checked="${Names.of(action).equals(screen.value("action"))}">
              <span><strong>${screen.name("action", action)}</strong><small>${CasePages.consequence(screen, matter.kind(), action)}</small></span>
            </label>
          @endfor
        </fieldset>
        @if(screen.mayMoveMoney())
          @template.console.part.guard(screen = screen)
          @if(matter.actions().contains(Case.Action.RECORD_REFUND))
            <label>${screen.say("cases.refunded", matter.currency())}<input name="amount" dir="ltr" inputmode="decimal" value="${screen.value("amount")}"></label>
          @endif
          <label>${screen.say("cases.why")}<textarea name="note" dir="auto" rows="2" maxlength="1000" required>${screen.value("note")}</textarea></label>
          <div class="buttons"><button class="button primary" id="confirm">${screen.say("cases.confirm")}</button></div>
        @else
          <p class="muted">${screen.say("cases.viewer")}</p>
        @endif
      </form>
    @endif
  </div>
  <section class="card">
    <h2>${screen.say("details")}</h2>
    <dl class="facts">
      @template.console.part.fact(label = screen.say("cases.stake"), value = matter.amount() == null ? null : screen.money(matter.amount(), matter.currency()))
      @if(payment.isPresent())
        @template.console.part.fact(label = screen.say("order"), value = @`<a href="${screen.link("/payments/" + matter.payment())}"><bdi>${payment.get().order()}</bdi></a>`)
        @template.console.part.fact(label = screen.say("cases.asked"), value = screen.money(payment.get().amount(), payment.get().currency()))
        @template.console.part.fact(label = screen.say("provider"), value = screen.provider(payment.get().provider()))
        @template.console.part.fact(label = screen.say("customer"), value = payment.get().customer().name())
      @endif
      @template.console.part.fact(label = screen.say("cases.opened"), value = screen.time(matter.openedAt()))
      @template.console.part.fact(label = screen.say("cases.times"), value = matter.occurrences() > 1 ? screen.number(matter.occurrences()) : null)
      @template.console.part.fact(label = screen.say("cases.id"), value = matter.id(), code = true)
    </dl>
  </section>
</div>
`)

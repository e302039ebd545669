@import dev.wasl.core.cards.PaymentMethodView
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.CardPages
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Page<PaymentMethodView> page
@template.console.part.frame(view = view, section = "cards", title = view.text("cards"), body = @`
  <div class="heading"><div><h1>${view.text("cards")}</h1><p class="muted">${view.text("cards.about")}</p></div></div>
  <form class="filters">
    <label>${view.text("customer.id")}<input name="customer" dir="auto" maxlength="200" value="${view.value("customer")}"></label>
    <button class="button">${view.text("filter")}</button>
  </form>
  <section class="card">
    <table>
      <thead><tr>
        <th>${view.text("customer")}</th><th>${view.text("payment.card")}</th>
        <th class="wide">${view.text("provider")}</th><th class="wide">${view.text("created")}</th><td></td>
      </tr></thead>
      <tbody>
      @for(PaymentMethodView card : page.data())
        <tr>
          <td><bdi>${card.customer()}</bdi></td>
          <td>
            <code>${CardPages.nameOf(card)}</code>
            @if(card.expires() != null)<p class="muted">${view.text("cards.expires")} <bdi dir="ltr">${card.expires()}</bdi></p>@endif
          </td>
          <td class="wide">${view.provider(card.provider())}</td>
          <td class="wide">${view.time(card.createdAt())}</td>
          <td class="amount">@if(view.mayMoveMoney())<a href="${view.link("/cards/" + card.id() + "/remove")}">${view.text("cards.remove")}</a>@endif</td>
        </tr>
      @endfor
      </tbody>
    </table>
    @template.console.part.pager(view = view, page = page, empty = "cards.none")
  </section>
`)

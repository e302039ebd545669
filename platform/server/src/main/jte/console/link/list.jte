@import dev.wasl.core.domain.Order
@import dev.wasl.core.payments.OrderView
@import dev.wasl.core.support.EnumNames
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param Page<OrderView> page
@template.console.part.frame(view = view, section = "links", title = view.text("links"), body = @`
  <div class="heading">
    <div><h1>${view.text("links")}</h1><p class="muted">${view.text("links.about")}</p></div>
    @if(view.mayMakeLinks())<a class="button primary" id="new" href="${view.link("/links/new")}">${view.text("link.new")}</a>@endif
  </div>
  <form class="filters">
    <label>${view.text("links.find")}<input type="search" name="text" dir="auto" maxlength="1000" value="${view.value("text")}"></label>
    <label>${view.text("status")}
      <select name="status">
        <option value="">${view.text("all")}</option>
        @for(Order.Status status : Order.Status.values())
          <option value="${EnumNames.of(status)}" selected="${EnumNames.of(status).equals(view.value("status"))}">${view.name("link.status", status)}</option>
        @endfor
      </select>
    </label>
    <button class="button">${view.text("filter")}</button>
  </form>
  <section class="card">
    <table class="stacks">
      <thead><tr><th>${view.text("link.description")}</th><th class="amount">${view.text("amount")}</th><th>${view.text("status")}</th><th>${view.text("created")}</th></tr></thead>
      <tbody>
        @for(OrderView link : page.data())
          <tr>
            <td><a class="row" href="${view.link("/links/" + link.order())}"><bdi class="clamped">${link.description() == null ? link.order() : link.description()}</bdi></a></td>
            <td class="amount strong">${view.money(link.amount(), link.currency())}</td>
            <td>@template.console.part.badge(view = view, group = "link.status", state = link.status())</td>
            <td class="muted time">${view.time(link.createdAt())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.console.part.pager(view = view, page = page, empty = "links.none")
  </section>
`)

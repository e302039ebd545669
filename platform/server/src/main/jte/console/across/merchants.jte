@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.merchants.Merchant
@import dev.wasl.core.support.Page
@param ConsoleView view
@param Page<Merchant> page
@template.console.part.frame(view = view, section = "merchants", title = view.text("merchants"), body = @`
  <div class="heading">
    <h1>${view.text("merchants")}</h1>
    @if(view.administersMany())<a class="button primary" id="new-merchant" href="${view.link("/merchants/new")}">${view.text("merchants.new")}</a>@endif
  </div>
  <form class="filters">
    <label>${view.text("merchants.find")}<input type="search" name="text" dir="auto" maxlength="200" value="${view.value("text")}"></label>
    <button class="button">${view.text("filter")}</button>
  </form>
  <section class="card">
    <table>
      <thead><tr><th>${view.text("merchant")}</th><th>${view.text("merchants.mode")}</th></tr></thead>
      <tbody>
        @for(Merchant merchant : page.data())
          <tr>
            <td><a class="row" href="${view.linkAt(merchant.id(), "")}"><bdi>${merchant.brand().name()}</bdi></a><p class="muted"><code>${merchant.id()}</code></p></td>
            <td><span class="badge ${merchant.live() ? "good" : "warn"}">${view.text(merchant.live() ? "mode.live" : "mode.test")}</span>@if(merchant.suspended()) <span class="badge bad">${view.text("merchants.suspended")}</span>@endif</td>
          </tr>
        @endfor
      </tbody>
    </table>
    @template.console.part.pager(view = view, page = page, empty = "merchants.none")
  </section>
`)

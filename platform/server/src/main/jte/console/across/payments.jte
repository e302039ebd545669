@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.support.Page
@import dev.wasl.server.console.AcrossMerchantsPages
@import dev.wasl.spi.Form
@param ConsoleView view
@param Page<AcrossMerchantsPages.Matches> page
!{String text = view.value("q");}
@template.console.part.frame(view = view, section = "payments", title = view.text("payments"), body = @`
  <div class="heading"><h1>${text.isBlank() ? view.text("payments") : view.text("payments.matching", text)}</h1></div>
  @for(AcrossMerchantsPages.Matches matches : page.data())
    <section class="card">
      <h2>
        <bdi>${view.merchantName(matches.merchant())}</bdi>
        @if(view.isTestMerchant(matches.merchant()))<span class="badge warn">${view.text("mode.test")}</span>@endif
        @if(matches.payments().next() != null)<a href="${view.linkAt(matches.merchant(), "/payments?q=" + Form.escape(text))}">${view.text("across.more")}</a>@endif
      </h2>
      @template.console.payment.table(view = view, merchant = matches.merchant(), payments = matches.payments().data())
    </section>
  @endfor
  @if(page.data().isEmpty() || page.next() != null || !view.value("after").isEmpty())
    <section class="card">@template.console.part.pager(view = view, page = page, empty = text.isBlank() ? "across.search" : "payments.none")</section>
  @endif
`)

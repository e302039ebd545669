@import dev.wasl.server.payer.PayerPage
@param PayerPage page
@param String root
!{var words = page.words();}
<div class="ticket">
  <span class="muted">${words.get("code.label")}</span>
  <code id="number">${page.code().orElseThrow()}</code>
  <span>${words.get("code.deadline", page.time(page.payment().expiresAt()))}</span>
  <button class="button" id="copy" data-done="${words.get("code.copied")}" hidden>${words.get("code.copy")}</button>
  <script defer src="${root}assets/copy.js"></script>
</div>
<ol class="steps">
  <li>${words.get("code.go", words.gateway(page.payment().provider()))}</li>
  <li>${words.get("code.give")}</li>
  <li>${words.get("code.pay", page.money(page.payment().amount()))}</li>
</ol>
@if(page.kiosk() != null)
  <a class="button primary" id="kiosk" target="_blank" href="${page.kiosk()}?lang=${words.language().code()}&amp;code=${dev.wasl.spi.Form.escape(page.code().orElseThrow())}">${words.get("code.kiosk")}</a>
@endif
<p class="aside" role="status">
  @if(page.returned())
    ${words.get("code.confirming")}
  @else
    ${words.get("code.waiting")} <a id="paid-already" href="${page.returnPath()}">${words.get("code.check")}</a>
  @endif
</p>

@import dev.wasl.server.payer.PayerPage
@param PayerPage page
@param String root
!{var messages = page.messages();}
<div class="ticket">
  <span class="muted">${messages.get("code.label")}</span>
  <code id="number">${page.code().orElseThrow()}</code>
  <span>${messages.get("code.deadline", page.time(page.payment().expiresAt()))}</span>
  <button class="button" id="copy" data-done="${messages.get("code.copied")}" hidden>${messages.get("code.copy")}</button>
  <script defer src="${root}assets/copy.js"></script>
</div>
<ol class="steps">
  <li>${messages.get("code.go", messages.gateway(page.payment().provider()))}</li>
  <li>${messages.get("code.give")}</li>
  <li>${messages.get("code.pay", page.money(page.payment().amount()))}</li>
</ol>
@if(page.kiosk() != null)
  <a class="button primary" id="kiosk" target="_blank" href="${page.kiosk()}?lang=${messages.language().code()}&amp;code=${dev.wasl.spi.Form.escape(page.code().orElseThrow())}">${messages.get("code.kiosk")}</a>
@endif
<p class="aside" role="status">
  @if(page.returned())
    ${messages.get("code.confirming")}
  @else
    ${messages.get("code.waiting")} <a id="paid-already" href="${page.returnPath()}">${messages.get("code.check")}</a>
  @endif
</p>

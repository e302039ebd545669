@import dev.wasl.server.payer.PayerPage
@import dev.wasl.server.payer.ReturnState
@param PayerPage page
@param String root
!{var messages = page.messages();}
<div class="ticket">
  <span class="muted">${messages.get("code.label")}</span>
  <code id="number">${page.code().orElseThrow()}</code>
  <span>${messages.get("code.deadline", page.time(page.deadline()))}</span>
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
!{var gateway = messages.gateway(page.payment().provider());}
<p class="${page.returned() == ReturnState.NONE ? "aside" : "note"}" role="status">
  ${messages.get("code." + switch (page.returned()) {
    case NONE -> "waiting";
    case UNASKED, WAITING -> "confirming";
    case OVERDUE -> "unconfirmed";
    case ANSWERED -> "unpaid";
  }, gateway)}
  @if(page.returned() != ReturnState.WAITING)
    <a id="paid-already" href="${page.path("return")}">${messages.get(page.returned() == ReturnState.NONE ? "code.check" : "check_again")}</a>
  @endif
</p>

@import dev.wasl.server.console.ConsoleView
<%-- Buttons of a filter form, so that a file follows what is chosen there, applied or not. --%>
@param ConsoleView view
@param String path
@param boolean hledger = false
@if(view.mayMoveMoney())
  <div class="buttons export">
    <button class="button" id="export" formaction="${view.link(path)}" name="format" value="csv">${view.text("export")}</button>
    <button class="button" formaction="${view.link(path)}" name="format" value="xlsx">${view.text("export.xlsx")}</button>
    @if(hledger)<button class="button" formaction="${view.link(path)}" name="format" value="hledger">${view.text("export.hledger")}</button>@endif
  </div>
@endif

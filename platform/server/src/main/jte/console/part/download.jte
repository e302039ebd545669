@import dev.wasl.server.console.ConsoleView
<%-- Buttons of a filter form, so that a file follows what is chosen there, applied or not. --%>
@param ConsoleView view
@param String path
@if(view.mayMoveMoney())
  <button class="button export" id="export" formaction="${view.link(path)}" name="format" value="csv">${view.text("export")}</button>
  <button class="button" id="export-xlsx" formaction="${view.link(path)}" name="format" value="xlsx">${view.text("export.xlsx")}</button>
@endif

@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
<input type="hidden" name="csrf" value="${view.csrfToken()}">
<input type="hidden" name="key" value="${view.formKey()}">

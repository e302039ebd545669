@import dev.wasl.server.console.desk.Screen
@param Screen screen
<input type="hidden" name="csrf" value="${screen.csrfToken()}">
<input type="hidden" name="key" value="${screen.formKey()}">

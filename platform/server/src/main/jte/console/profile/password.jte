@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
<label>${view.text("password.current")}<input name="password" type="password" dir="ltr" autocomplete="current-password" required></label>

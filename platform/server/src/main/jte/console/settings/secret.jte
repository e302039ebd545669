@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String key
@param String secret
@param String back
@template.console.part.once(view = view, section = "settings", title = view.text(key), note = view.text(key + ".note"), secret = secret, back = back)

@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param List<String> codes
@template.console.part.once(view = view, section = "profile", title = view.text("factor.codes"), note = view.text("factor.codes.about"), secret = String.join("\n", codes), back = "/profile")

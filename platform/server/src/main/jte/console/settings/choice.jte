@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String type = "radio"
@param String name
@param String value
@param boolean checked
@param String key
<label class="choice"><input type="${type}" name="${name}" value="${value}" checked="${checked}"><span>${view.text(key)}<small>${view.text(key + ".note")}</small></span></label>

@import dev.wasl.core.merchant.Endpoint
@import dev.wasl.server.console.desk.Screen
@import java.util.List
@param Screen screen
@template.console.part.frame(screen = screen, section = "deliveries", title = screen.say("replay.title"), body = @`
<form class="card form narrow" method="post">
  <h1>${screen.say("replay.title")}</h1>
  <p class="muted">${screen.say("replay.effect")}</p>
  @template.console.part.guard(screen = screen)
  <label>${screen.say("endpoint")}
    <select name="endpoint" dir="ltr">
      @for(Endpoint endpoint : screen.merchant().endpoints())
        <option value="${endpoint.id()}" selected="${endpoint.id().equals(screen.value("endpoint"))}">${endpoint.toString()}</option>
      @endfor
    </select>
  </label>
  <label>${screen.say("replay.since")}<input type="datetime-local" name="since" required value="${screen.value("since").isEmpty() ? screen.visit().today().atStartOfDay().toString() : screen.value("since")}"></label>
  <fieldset>
    @for(String which : List.of("failed", "all"))
      <label class="choice">
        <input type="radio" name="which" value="${which}" checked="${which.equals("all") == screen.value("which").equals("all")}">
        <span><strong>${screen.say("replay." + which)}</strong><small>${screen.say("replay." + which + ".note")}</small></span>
      </label>
    @endfor
  </fieldset>
  <div class="buttons">
    <button class="button primary" id="confirm">${screen.say("replay.one")}</button>
    <a class="button" href="${screen.link("/deliveries")}">${screen.say("back")}</a>
  </div>
</form>
`)

@import dev.wasl.core.merchants.Endpoint
@import dev.wasl.server.console.web.ConsoleView
@import java.util.List
@param ConsoleView view
@template.console.part.frame(view = view, section = "deliveries", title = view.say("replay.title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.say("replay.title")}</h1>
  <p class="muted">${view.say("replay.effect")}</p>
  @template.console.part.guard(view = view)
  <label>${view.say("endpoint")}
    <select name="endpoint" dir="ltr">
      @for(Endpoint endpoint : view.merchant().endpoints())
        <option value="${endpoint.id()}" selected="${endpoint.id().equals(view.value("endpoint"))}">${endpoint.toString()}</option>
      @endfor
    </select>
  </label>
  <label>${view.say("replay.since")}<input type="datetime-local" name="since" required value="${view.value("since").isEmpty() ? view.request().today().atStartOfDay().toString() : view.value("since")}"></label>
  <fieldset>
    @for(String which : List.of("failed", "all"))
      <label class="choice">
        <input type="radio" name="which" value="${which}" checked="${which.equals("all") == view.value("which").equals("all")}">
        <span><strong>${view.say("replay." + which)}</strong><small>${view.say("replay." + which + ".note")}</small></span>
      </label>
    @endfor
  </fieldset>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.say("replay.one")}</button>
    <a class="button" href="${view.link("/deliveries")}">${view.say("back")}</a>
  </div>
</form>
`)

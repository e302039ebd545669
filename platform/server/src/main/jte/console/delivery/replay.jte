@import dev.wasl.core.merchants.Endpoint
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@template.console.part.frame(view = view, section = "deliveries", title = view.text("replay.title"), body = @`
<form class="card form narrow" method="post">
  <h1>${view.text("replay.title")}</h1>
  <p class="muted">${view.text("replay.effect")}</p>
  @template.console.part.guard(view = view)
  <label>${view.text("endpoint")}
    <select name="endpoint" dir="ltr">
      @for(Endpoint endpoint : view.merchant().endpoints())
        <option value="${endpoint.id()}" selected="${endpoint.id().equals(view.value("endpoint"))}">${endpoint.toString()}</option>
      @endfor
    </select>
  </label>
  <label>${view.text("replay.since")}<input type="datetime-local" name="since" required value="${view.value("since", view.request().today().atStartOfDay())}"></label>
  <fieldset>
    @for(String which : List.of("failed", "all"))
      <label class="choice">
        <input type="radio" name="which" value="${which}" checked="${which.equals("all") == view.value("which").equals("all")}">
        <span><strong>${view.text("replay." + which)}</strong><small>${view.text("replay." + which + ".note")}</small></span>
      </label>
    @endfor
  </fieldset>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("replay.one")}</button>
    <a class="button" href="${view.link("/deliveries")}">${view.text("back")}</a>
  </div>
</form>
`)

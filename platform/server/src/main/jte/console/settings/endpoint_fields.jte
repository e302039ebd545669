@import dev.wasl.core.domain.EventType
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@param String url
@param List<String> events
!{boolean chosen = view.typed("which", events.isEmpty() ? "usual" : "chosen").equals("chosen");}
@template.console.part.guard(view = view)
<label>${view.text("endpoint.url")}<input name="url" type="url" dir="ltr" maxlength="2000" placeholder="https://shop.example/wasl" required value="${view.typed("url", url)}" aria-invalid="${view.invalid("url")}"></label>
<fieldset>
  <legend class="strong">${view.text("endpoint.events")}</legend>
  @template.console.settings.choice(view = view, name = "which", value = "usual", checked = !chosen, key = "endpoint.usual")
  @template.console.settings.choice(view = view, name = "which", value = "chosen", checked = chosen, key = "endpoint.chosen")
  <div class="events">
    @for(String type : EventType.PUBLISHED)
      <label class="tick"><input type="checkbox" name="events" value="${type}" checked="${view.ticked("events", events).contains(type)}"><span>${view.name("event", type)} <code class="muted">${type}</code></span></label>
    @endfor
  </div>
</fieldset>

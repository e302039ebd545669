@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.settings.BusinessPages
@param ConsoleView view
@param String current
<label>${view.text("setting.timezone")}
  <select name="timezone" dir="ltr">
    @for(String zone : BusinessPages.zones(current))<option selected="${zone.equals(current)}">${zone}</option>@endfor
  </select>
  <small>${view.text("business.timezone.hint")}</small>
</label>

@import dev.wasl.server.console.ConsoleView
@import java.util.List
@import java.util.stream.Stream
@param ConsoleView view
@param boolean optional = false
<%-- Offered after the merchant's accounts. --%>
@param List<String> others = java.util.List.of()
<label>${view.text("provider")}
  <select name="provider">
    @if(optional)<option value="">${view.text("all")}</option>@endif
    @for(String provider : Stream.concat(view.providers().stream(), others.stream()).toList())
      <option value="${provider}" selected="${provider.equals(view.value("provider"))}">${view.provider(provider)}</option>
    @endfor
  </select>
</label>

@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.EndpointView
@import java.util.List
@param ConsoleView view
@param List<EndpointView> endpoints
@template.console.settings.frame(view = view, tab = "endpoints", title = view.text("endpoints"), body = @`
  <div class="heading"><div><h1>${view.text("endpoints")}</h1><p class="muted">${view.text("endpoints.about")}</p></div></div>
  <div class="columns">
    <section class="card">
      @if(endpoints.isEmpty())
        <p class="empty">${view.text("endpoints.none")}</p>
      @else
        <table>
          <thead><tr><th>${view.text("endpoint.url")}</th><th>${view.text("endpoint.events")}</th></tr></thead>
          <tbody>
            @for(EndpointView endpoint : endpoints)
              <tr>
                <td><a class="row" href="${view.link("/settings/endpoints/" + endpoint.id())}"><code>${endpoint.url()}</code></a></td>
                <td class="muted time">${endpoint.events().isEmpty() ? view.text("endpoint.usual") : view.number(endpoint.events().size())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </section>
    <form class="card form" method="post">
      <h2>${view.text("endpoints.add")}</h2>
      @template.console.settings.endpoint_fields(view = view, url = "", events = List.of())
      <div class="buttons"><button class="button primary" id="confirm">${view.text("add")}</button></div>
    </form>
  </div>
`)

@import dev.wasl.core.deliveries.Deliveries
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.EndpointView
@import java.net.URI
@import java.util.Optional
@param ConsoleView view
@param EndpointView endpoint
@param Optional<Deliveries.EndpointCheck> check
!{String path = view.link("/settings/endpoints/" + endpoint.id());}
@template.console.settings.frame(view = view, tab = "endpoints", title = view.text("endpoint"), body = @`
  <div class="heading">
    <div><h1><bdi>${URI.create(endpoint.url()).getHost()}</bdi></h1></div>
    <a class="button danger" id="remove" href="${path}/remove">${view.text("remove")}</a>
    <a class="button" id="rotate" href="${path}/rotate">${view.text("endpoint.rotate")}</a>
    <form method="post" action="${path}/test">
      @template.console.part.guard(view = view)
      <button class="button" id="test">${view.text("endpoint.test")}</button>
    </form>
  </div>
  @if(check.isPresent())
    <p class="note ${check.get().delivered() ? "good" : "bad"}" role="status" id="result"><strong>${view.text(check.get().delivered() ? "endpoint.test.taken" : "endpoint.test.failed")}</strong> <bdi lang="en">${check.get().detail()}</bdi></p>
  @endif
  <div class="columns">
    <form class="card form" method="post" action="${path}">
      @template.console.settings.endpoint_fields(view = view, url = endpoint.url(), events = endpoint.events())
      <div class="buttons"><button class="button primary" id="confirm">${view.text("save")}</button></div>
    </form>
  </div>
`)

@import dev.wasl.server.console.web.ConsoleView
@import dev.wasl.server.console.provider.ProvidersPage
@import dev.wasl.server.plugin.Ability
@import dev.wasl.server.plugin.Registry
@import java.util.List
@param ConsoleView view
@param List<ProvidersPage.Row> rows
@param List<Registry.Refusal> refusals
@template.console.part.frame(view = view, section = "providers", title = view.say("providers"), body = @`
<div class="heading"><div><h1>${view.say("providers")}</h1><p class="muted">${view.say("providers.about")}</p></div></div>
@if(view.isAdmin())
  @for(Registry.Refusal refusal : refusals)
    <p class="note bad"><strong>${view.say("providers.refused", refusal.path().getFileName())}</strong> <bdi>${refusal.reason()}</bdi></p>
  @endfor
@endif
@for(ProvidersPage.Row row : rows)
  <section class="card">
    <h2>
      ${view.provider(row.provider())}
      @template.console.part.badge(view = view, group = "plugin", state = row.plugin().isPresent() ? row.plugin().get().state() : "missing")
      @if(row.simulated())<span class="badge">${view.say("providers.simulated")}</span>@endif
    </h2>
    <dl class="facts">
      @template.console.part.fact(label = view.say("providers.webhook"), value = row.webhook(), code = true)
      @template.console.part.fact(label = view.say("last_notice"), value = row.lastNotice().map(view::time).orElse(view.say("never")))
      @if(row.plugin().isPresent())
        @template.console.part.fact(label = view.say("providers.version"), value = row.plugin().get().version())
        @template.console.part.fact(label = view.say("providers.abilities"), value = @`@for(Ability ability : row.plugin().get().abilities())<span class="badge">${view.name("ability", ability)}</span> @endfor`)
      @endif
    </dl>
  </section>
@endfor
@if(rows.isEmpty())<p class="card empty">${view.say("nothing")}</p>@endif
`)

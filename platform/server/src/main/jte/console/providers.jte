@import dev.wasl.server.console.desk.Screen
@import dev.wasl.server.console.provider.ProvidersPage
@import dev.wasl.server.plugin.Ability
@import dev.wasl.server.plugin.Registry
@import java.util.List
@param Screen screen
@param List<ProvidersPage.Row> rows
@param List<Registry.Refusal> refusals
@template.console.part.frame(screen = screen, section = "providers", title = screen.say("providers"), body = @`
<div class="heading"><div><h1>${screen.say("providers")}</h1><p class="muted">${screen.say("providers.about")}</p></div></div>
@if(screen.isAdmin())
  @for(Registry.Refusal refusal : refusals)
    <p class="note bad"><strong>${screen.say("providers.refused", refusal.path().getFileName())}</strong> <bdi>${refusal.reason()}</bdi></p>
  @endfor
@endif
@for(ProvidersPage.Row row : rows)
  <section class="card">
    <h2>
      ${screen.provider(row.provider())}
      @template.console.part.badge(screen = screen, group = "plugin", state = row.plugin().isPresent() ? row.plugin().get().state() : "missing")
      @if(row.simulated())<span class="badge">${screen.say("providers.simulated")}</span>@endif
    </h2>
    <dl class="facts">
      @template.console.part.fact(label = screen.say("providers.webhook"), value = row.webhook(), code = true)
      @template.console.part.fact(label = screen.say("last_notice"), value = row.lastNotice().map(screen::time).orElse(screen.say("never")))
      @if(row.plugin().isPresent())
        @template.console.part.fact(label = screen.say("providers.version"), value = row.plugin().get().version())
        @template.console.part.fact(label = screen.say("providers.abilities"), value = @`@for(Ability ability : row.plugin().get().abilities())<span class="badge">${screen.name("ability", ability)}</span> @endfor`)
      @endif
    </dl>
  </section>
@endfor
@if(rows.isEmpty())<p class="card empty">${screen.say("nothing")}</p>@endif
`)

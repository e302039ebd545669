@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.ProvidersPage
@import dev.wasl.server.plugin.Ability
@import dev.wasl.server.plugin.Registry
@import java.util.List
@param ConsoleView view
@param List<ProvidersPage.Row> rows
@param List<Registry.RejectedJar> refusals
@template.console.part.frame(view = view, section = "providers", title = view.text("providers"), body = @`
<div class="heading"><div><h1>${view.text("providers")}</h1><p class="muted">${view.text("providers.about")}</p></div></div>
@for(Registry.RejectedJar refusal : refusals)
  <p class="note bad"><strong>${view.text("providers.refused", refusal.path().getFileName())}</strong> <bdi>${refusal.reason()}</bdi></p>
@endfor
@for(ProvidersPage.Row row : rows)
  <section class="card">
    <h2>
      ${view.provider(row.provider())}
      @for(ProvidersPage.Trouble trouble : row.troubles())@template.console.part.badge(view = view, group = "health", state = trouble.name())@endfor
        @if(row.troubles().isEmpty())@template.console.part.badge(view = view, group = "plugin", state = row.plugin().isPresent() ? row.plugin().get().state() : "missing")@endif
      @if(row.simulated())<span class="badge">${view.text("providers.simulated")}</span>@endif
    </h2>
    @for(ProvidersPage.Trouble trouble : row.troubles())
        <p class="inset">
          ${view.name(trouble.supportCase().isPresent() ? "explain" : "health.why", trouble.name())}
          @if(trouble.supportCase().isPresent())<a class="underlined" href="${view.link("/cases/" + trouble.supportCase().get().id())}">${view.text("payment.open_case")}</a>@endif
        </p>
      @endfor
      <dl class="facts">
      @if(row.plugin().isEmpty() || row.plugin().get().abilities().contains(Ability.NOTICES))
        @template.console.part.fact(label = view.text("providers.webhook"), value = row.webhook(), code = true)
        @template.console.part.fact(label = view.text("last_notice"), value = row.lastNotice().map(view::time).orElse(view.text("never")))
      @endif
      @if(row.plugin().isPresent())
        @template.console.part.fact(label = view.text("providers.version"), value = row.plugin().get().version())
        @template.console.part.fact(label = view.text("providers.abilities"), value = @`@for(Ability ability : row.plugin().get().abilities())<span class="badge">${view.name("ability", ability)}</span> @endfor`)
      @endif
    </dl>
  </section>
@endfor
@if(rows.isEmpty())<p class="card empty">${view.text("nothing")}</p>@endif
`)

@import dev.wasl.core.merchants.Scope
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.KeyView
@import java.util.List
@param ConsoleView view
@param List<KeyView> keys
@template.console.settings.frame(view = view, tab = "keys", title = view.text("keys"), body = @`
  <div class="heading"><div><h1>${view.text("keys")}</h1><p class="muted">${view.text("keys.about")}</p></div></div>
  <div class="columns">
    <section class="card">
      @if(keys.isEmpty())
        <p class="empty">${view.text("keys.none")}</p>
      @else
        <table>
          @for(KeyView key : keys)
            <tr>
              <td>
                <bdi class="strong">${key.name()}</bdi> <code>…${key.lastFour()}</code>
                <p class="muted">@for(Scope scope : key.scopes())<span class="badge">${view.name("scope", scope)}</span> @endfor${view.time(key.createdAt())}</p>
              </td>
              <td class="amount"><a class="button danger" href="${view.link("/settings/keys/" + key.id() + "/remove")}">${view.text("remove")}</a></td>
            </tr>
          @endfor
        </table>
      @endif
    </section>
    <form class="card form" method="post">
      <h2>${view.text("keys.add")}</h2>
      @template.console.part.guard(view = view)
      <label><span>${view.text("key.name")} <span class="muted">${view.text("optional")}</span></span><input name="name" dir="auto" maxlength="200" autocomplete="off" value="${view.typed("name", "")}"></label>
      <fieldset>
        <legend class="strong">${view.text("key.scopes")}</legend>
        @for(Scope scope : Scope.values())
          @template.console.settings.choice(view = view, type = "checkbox", name = "scopes", value = EnumNames.of(scope), checked = view.ticked("scopes", List.of("pay")).contains(EnumNames.of(scope)), key = "scope." + EnumNames.of(scope))
        @endfor
      </fieldset>
      <div class="buttons"><button class="button primary" id="confirm">${view.text("add")}</button></div>
    </form>
  </div>
`)

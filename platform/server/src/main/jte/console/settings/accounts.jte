@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.AccountView
@import java.util.List
@param ConsoleView view
@param List<AccountView> accounts
@param List<String> plugins
@template.console.settings.frame(view = view, tab = "accounts", title = view.text("accounts"), body = @`
  <div class="heading"><div><h1>${view.text("accounts")}</h1><p class="muted">${view.text("accounts.about")}</p></div></div>
  <section class="card">
    @if(accounts.isEmpty())
      <p class="empty">${view.text("accounts.none")}</p>
    @else
      <table>
        <thead><tr><th>${view.text("provider")}</th><th>${view.text("account.name")}</th></tr></thead>
        <tbody>
          @for(AccountView account : accounts)
            <tr>
              <td><a class="row" href="${view.link("/settings/accounts/" + account.id())}">${view.provider(account.plugin())}</a> @template.console.settings.account_badges(view = view, account = account)</td>
              <td class="muted"><code>${account.id()}</code></td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
  <section class="card form">
    <h2>${view.text("accounts.add")}</h2>
    <div class="buttons">
      @for(String plugin : plugins)<a class="button" id="add-${plugin}" href="${view.link("/settings/add-account/" + plugin)}">${view.provider(plugin)}</a>@endfor
    </div>
  </section>
`)

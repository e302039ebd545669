@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.settings.AccountForm
@import dev.wasl.server.deployment.CredentialCheck
@import dev.wasl.server.onboarding.AccountView
@import java.util.Optional
@param ConsoleView view
@param AccountView account
@param Optional<AccountForm> form
@param Optional<CredentialCheck> check
!{String path = view.link("/settings/accounts/" + account.id());}
!{boolean simulated = form.isPresent() && form.get().simulates();}
@template.console.settings.frame(view = view, tab = "accounts", title = view.provider(account.plugin()), body = @`
  <div class="heading">
    <div><h1>${view.provider(account.plugin())} @template.console.settings.account_badges(view = view, account = account)</h1><p class="muted"><code>${account.id()}</code></p></div>
    <a class="button danger" id="remove" href="${path}/remove">${view.text("remove")}</a>
    <form method="post" action="${path}/test">
      @template.console.part.guard(view = view)
      <button class="button" id="test">${view.text("account.test")}</button>
    </form>
    @if(account.problem() == null)<a class="button" id="try" href="${view.link("/links/new")}">${view.text("start.link")}</a>@endif
  </div>
  @if(check.isPresent())
    !{CredentialCheck result = check.get();}
    <p class="note ${result.result() == CredentialCheck.Result.OK ? "good" : result.ok() ? "warn" : "bad"}" role="status" id="result">
      <strong>${simulated ? view.text("check.simulated") : view.name("check", result.result())}</strong> @if(!result.ok())<bdi lang="en">${result.detail()}</bdi>@endif
    </p>
  @endif
  @if(account.problem() != null)<p class="note bad"><strong>${view.text("account.held.why")}</strong> <bdi lang="en">${account.problem()}</bdi></p>@endif
  <div class="columns">
    @if(form.isPresent())
      <form class="card form" method="post" action="${path}">
        @template.console.part.guard(view = view)
        @template.console.settings.account_fields(view = view, form = form.get())
        <div class="buttons"><button class="button primary" id="confirm">${view.text("save")}</button></div>
      </form>
    @endif
    @if(account.webhookUrl() != null && !simulated)@template.console.settings.webhook(view = view, url = account.webhookUrl())@endif
  </div>
`)

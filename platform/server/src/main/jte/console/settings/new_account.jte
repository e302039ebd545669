@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.settings.AccountForm
@import java.net.URI
@import java.util.Optional
@param ConsoleView view
@param AccountForm form
@param String name
@param Optional<URI> webhook
!{String title = view.text("account.new", view.provider(form.plugin().id()));}
@template.console.settings.frame(view = view, tab = "accounts", title = title, body = @`
  <div class="heading"><h1>${title}</h1></div>
  <div class="columns">
    <form class="card form" method="post">
      @template.console.part.guard(view = view)
      @template.console.settings.account_fields(view = view, form = form)
      <label>${view.text("account.name")}<input name="account" dir="ltr" maxlength="40" autocapitalize="none" required value="${view.typed("account", name)}" aria-invalid="${view.invalid("account")}"><small>${view.text("account.name.hint")}</small></label>
      <div class="buttons"><button class="button primary" id="confirm">${view.text("save")}</button></div>
    </form>
    @if(webhook.isPresent())@template.console.settings.webhook(view = view, url = webhook.get())@endif
  </div>
`)

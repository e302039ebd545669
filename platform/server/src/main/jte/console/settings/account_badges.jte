@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.AccountView
@param ConsoleView view
@param AccountView account
@if(String.valueOf(account.settings().get("simulate")).equals("true"))<span class="badge">${view.text("providers.simulated")}</span>@endif
@if(account.problem() != null)<span class="badge bad">${view.text("account.held")}</span>@endif

@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
<%-- The next step for a merchant that has no payments to show. --%>
!{boolean hasAccount = !view.merchant().accounts().isEmpty();}
@if(!view.merchant().suspended() && (hasAccount ? view.mayMakeLinks() : view.isAdmin() && view.merchant().stored()))
  <section class="card form">
    <p>${view.text(hasAccount ? "start.link.about" : "accounts.none")}</p>
    <div class="buttons"><a class="button primary" id="start" href="${view.link(hasAccount ? "/links/new" : "/settings/accounts")}">${view.text(hasAccount ? "start.link" : "accounts.add")}</a></div>
  </section>
@endif

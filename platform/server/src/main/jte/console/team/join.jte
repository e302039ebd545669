@import dev.wasl.core.operators.Invitations
@import dev.wasl.core.operators.Team
@import dev.wasl.server.page.Language
@import dev.wasl.server.page.Messages
@param Messages messages
@param String root
@param String csrf
@param Invitations.Invitation invitation
@param String team
@param String name
@param String error
!{boolean reset = invitation.member() != null;}
!{String title = messages.get(reset ? "join.reset" : invitation.first() ? "join.first" : "join.title");}
@template.console.part.shell(messages = messages, root = root, title = title, body = @`
  <main class="alone">
    <p class="brand"><img src="${root}/assets/icon.svg" alt="" width="36" height="36">${messages.get("product")}</p>
    <form class="card form" method="post">
      <h1>${title}</h1>
      <p class="muted">
        @if(reset || invitation.first())
          ${messages.get(reset ? "join.reset.about" : "join.first.about")}
        @else
          ${messages.get("join.about", invitation.team().equals(Team.ALL_MERCHANTS) ? messages.get("product") : team, messages.get("role." + invitation.role()))}
        @endif
      </p>
      @if(!error.isEmpty())<p class="note bad" role="alert">${messages.get(error)}</p>@endif
      <input type="hidden" name="csrf" value="${csrf}">
      <label>${messages.get("login.name")}<input name="name" value="${name}" dir="auto" maxlength="64" autocomplete="username" autocapitalize="none" required readonly="${reset}"></label>
      <label>${messages.get("login.password")}<input name="password" type="password" dir="ltr" minlength="10" autocomplete="new-password" required><small>${messages.get("password.hint")}</small></label>
      <label>${messages.get("password.again")}<input name="again" type="password" dir="ltr" autocomplete="new-password" required></label>
      <button class="button primary" id="confirm">${messages.get("join.confirm")}</button>
    </form>
    !{Language other = messages.language().other();}
    <a href="?lang=${other.code()}" lang="${other.code()}">${other.ownName()}</a>
  </main>
`)

@import dev.wasl.core.operators.Invitations
@import dev.wasl.server.config.Operator
@import dev.wasl.server.console.ConsoleView
@import java.util.List
@import java.util.Set
@param ConsoleView view
@param List<Operator> people
@param Set<String> withSecondFactor
@param List<Invitations.Invitation> invitations
@template.console.settings.frame(view = view, tab = "team", title = view.text("team"), body = @`
  <div class="heading"><div><h1>${view.text("team")}</h1><p class="muted">${view.text("team.about")} ${view.text(view.isAcrossMerchants() ? "team.about.spanning" : "team.about.merchant")}</p></div></div>
  <div class="columns">
    <div>
      <section class="card">
        @if(people.isEmpty())
          <p class="empty">${view.text("team.none")}</p>
        @else
          <table>
            <thead><tr><th>${view.text("login.name")}</th><th>${view.text("team.role")}</th><th>${view.text("factor")}</th></tr></thead>
            <tbody>
              @for(Operator person : people)
                !{boolean self = person.id().equals(view.request().operator().id());}
                <tr>
                  <td>
                    @if(self || person.isInFile())
                      <bdi class="strong">${person.name()}</bdi> <span class="badge">${view.text(self ? "team.you" : "team.in_file")}</span>
                    @else
                      <a class="row" href="${view.link("/settings/team/" + person.id())}"><bdi>${person.name()}</bdi></a>
                    @endif
                  </td>
                  <td class="time">${view.name("role", person.role())}</td>
                  <td>@template.console.part.badge(view = view, group = "factor", state = withSecondFactor.contains(person.id()) ? "active" : "off")</td>
                </tr>
              @endfor
            </tbody>
          </table>
        @endif
      </section>
      @if(!invitations.isEmpty())
        <section class="card">
          <h2>${view.text("team.waiting")}</h2>
          <table>
            @for(Invitations.Invitation invitation : invitations)
              <tr>
                <td>
                  <bdi class="strong">${invitation.name()}</bdi>
                  <p class="muted details"><span>${invitation.member() == null ? view.name("role", invitation.role()) : view.text("team.reset")}</span><span>${view.text("team.until", view.time(invitation.expiresAt()))}</span></p>
                </td>
                <td class="amount">
                  <form method="post" action="${view.link("/settings/team/invitations/" + invitation.id() + "/revoke")}">
                    @template.console.part.guard(view = view)
                    <button class="button">${view.text("team.revoke")}</button>
                  </form>
                </td>
              </tr>
            @endfor
          </table>
        </section>
      @endif
    </div>
    <form class="card form" method="post" action="${view.link("/settings/team")}">
      <h2>${view.text("team.invite")}</h2>
      @template.console.part.guard(view = view)
      <label>${view.text("team.invite.name")}<input name="name" dir="auto" maxlength="64" autocomplete="off" required value="${view.value("name")}"><small>${view.text("team.invite.hint")}</small></label>
      @template.console.team.roles(view = view, chosen = view.value("role", "viewer"))
      <div class="buttons"><button class="button primary" id="confirm">${view.text("team.invite.confirm")}</button></div>
    </form>
  </div>
`)

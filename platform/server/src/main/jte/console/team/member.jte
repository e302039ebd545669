@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.operators.Member
@param ConsoleView view
@param Member member
!{String path = view.link("/settings/team/" + member.id());}
@template.console.part.frame(view = view, section = "settings", title = member.name(), body = @`
  <div class="heading">
    <div>
      <p class="muted"><a href="${view.link("/settings/team")}">${view.text("team")}</a></p>
      <h1><bdi>${member.name()}</bdi></h1>
      <p class="muted">${view.text("team.joined", view.time(member.joinedAt()))}</p>
    </div>
    <a class="button danger" id="remove" href="${path}/remove">${view.text("team.remove")}</a>
  </div>
  <div class="columns">
    <form class="card form" method="post" action="${path}">
      @template.console.part.guard(view = view)
      @template.console.team.roles(view = view, chosen = member.role())
      <div class="buttons"><button class="button primary" id="confirm">${view.text("save")}</button></div>
    </form>
    <form class="card form" method="post" action="${path}/reset">
      <h2>${view.text("team.reset")}</h2>
      <p class="muted">${view.text("team.reset.about")}</p>
      @template.console.part.guard(view = view)
      <div class="buttons"><button class="button" id="reset">${view.text("team.invite.confirm")}</button></div>
    </form>
  </div>
`)

@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.operators.Invitations
@param ConsoleView view
@param String name
@param Invitations.Link link
@template.console.part.once(view = view, section = "settings", title = view.text("team.invited", name), note = view.text("team.link.note", view.time(link.expiresAt())), secret = link.url().toString(), back = "/settings/team")

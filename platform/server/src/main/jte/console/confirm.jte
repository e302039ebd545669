@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String section
@param String key
@param String subject
@param String back
@template.console.part.frame(view = view, section = section, title = view.text(key), body = @`
  <form class="card form narrow" method="post">
    <h1>${view.text(key)}</h1>
    <p>${view.text(key + ".effect", subject)}</p>
    @template.console.part.guard(view = view)
    <div class="buttons">
      <button class="button primary danger" id="confirm">${view.text(key)}</button>
      <a class="button" href="${view.link(back)}">${view.text("back")}</a>
    </div>
  </form>
`)

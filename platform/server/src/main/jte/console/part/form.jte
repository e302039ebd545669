@import dev.wasl.server.console.ConsoleView
@import gg.jte.Content
<%-- A page that is one form. The effect says what sending it will do. --%>
@param ConsoleView view
@param String section
@param String title
@param String effect = null
@param String confirm
@param String back
@param boolean hasFile = false
@param Content fields
@template.console.part.frame(view = view, section = section, title = title, body = @`
  <form class="card form narrow" method="post" enctype="${hasFile ? "multipart/form-data" : null}">
    <h1>${title}</h1>
    @if(effect != null)<p class="muted">${effect}</p>@endif
    @template.console.part.guard(view = view)
    ${fields}
    <div class="buttons">
      <button class="button primary" id="confirm">${confirm}</button>
      <a class="button" href="${back}">${view.text("back")}</a>
    </div>
  </form>
`)

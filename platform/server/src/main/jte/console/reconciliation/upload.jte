@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("upload"), body = @`
<form class="card form narrow" method="post" enctype="multipart/form-data">
  <h1>${view.text("upload")}</h1>
  <p class="muted">${view.text("upload.effect")}</p>
  @template.console.part.guard(view = view)
  @template.console.part.providers(view = view)
  @template.console.reconciliation.file(view = view, required = false)
  <div class="pair">
    @for(String bound : new String[] {"from", "to"})
      <label>${view.text("upload." + bound)}<input type="date" name="${bound}" max="${view.request().today().toString()}" value="${view.value(bound)}"></label>
    @endfor
  </div>
  <small>${view.text("upload.dates")}</small>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("upload.confirm")}</button>
    <a class="button" href="${view.link("/reconciliation")}">${view.text("back")}</a>
  </div>
</form>
`)

@import dev.wasl.server.web.Bodies
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@template.console.part.frame(view = view, section = "reconciliation", title = view.text("upload"), body = @`
<form class="card form narrow" method="post" enctype="multipart/form-data">
  <h1>${view.text("upload")}</h1>
  <p class="muted">${view.text("upload.effect")}</p>
  @template.console.part.guard(view = view)
  <label>${view.text("provider")}
    <select name="provider">
      @for(String provider : view.providers())
        <option value="${provider}" selected="${provider.equals(view.value("provider"))}">${view.provider(provider)}</option>
      @endfor
    </select>
  </label>
  <label>${view.text("day")}<input type="date" name="date" required value="${view.value("date").isEmpty() ? view.request().today().minusDays(1).toString() : view.value("date")}"></label>
  <label>${view.text("upload.file", Bodies.MAX_UPLOAD_BYTES >> 20)}<input type="file" name="statement" accept=".csv,.xlsx"><small>${view.text("upload.optional")}</small></label>
  <div class="buttons">
    <button class="button primary" id="confirm">${view.text("upload.confirm")}</button>
    <a class="button" href="${view.link("/reconciliation")}">${view.text("back")}</a>
  </div>
</form>
`)

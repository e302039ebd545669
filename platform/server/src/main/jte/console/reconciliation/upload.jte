@import dev.wasl.server.web.Bodies
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@template.console.part.frame(screen = screen, section = "reconciliation", title = screen.say("upload"), body = @`
<form class="card form narrow" method="post" enctype="multipart/form-data">
  <h1>${screen.say("upload")}</h1>
  <p class="muted">${screen.say("upload.effect")}</p>
  @template.console.part.guard(screen = screen)
  <label>${screen.say("provider")}
    <select name="provider">
      @for(String provider : screen.providers())
        <option value="${provider}" selected="${provider.equals(screen.value("provider"))}">${screen.provider(provider)}</option>
      @endfor
    </select>
  </label>
  <label>${screen.say("day")}<input type="date" name="date" required value="${screen.value("date").isEmpty() ? screen.visit().today().minusDays(1).toString() : screen.value("date")}"></label>
  <label>${screen.say("upload.file", Bodies.MAX_UPLOAD_BYTES >> 20)}<input type="file" name="statement" accept=".csv,.xlsx"><small>${screen.say("upload.optional")}</small></label>
  <div class="buttons">
    <button class="button primary" id="confirm">${screen.say("upload.confirm")}</button>
    <a class="button" href="${screen.link("/reconciliation")}">${screen.say("back")}</a>
  </div>
</form>
`)

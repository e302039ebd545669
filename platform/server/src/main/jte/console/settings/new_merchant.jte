@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@template.console.part.frame(view = view, section = "merchants", title = view.text("merchants.new"), body = @`
  <form class="card form narrow" method="post">
    <h1>${view.text("merchants.new")}</h1>
    @template.console.part.guard(view = view)
    <label>${view.text("setting.name")}<input name="name" dir="auto" maxlength="80" required autofocus value="${view.typed("name", "")}" aria-invalid="${view.invalid("name")}"><small>${view.text("business.name.hint")}</small></label>
    <label>${view.text("merchants.id")}<input name="id" dir="ltr" maxlength="64" autocapitalize="none" autocomplete="off" required value="${view.typed("id", "")}" aria-invalid="${view.invalid("id")}"><small>${view.text("merchants.id.hint")}</small></label>
    @template.console.settings.zone(view = view, current = view.typed("timezone", "UTC"))
    <fieldset>
      <legend class="strong">${view.text("merchants.mode.choose")}</legend>
      @for(String mode : List.of("test", "live"))
        @template.console.settings.choice(view = view, name = "mode", value = mode, checked = mode.equals(view.typed("mode", "test")), key = "mode." + mode)
      @endfor
    </fieldset>
    <div class="buttons">
      <button class="button primary" id="confirm">${view.text("merchants.create")}</button>
      <a class="button" href="${view.link("/merchants")}">${view.text("back")}</a>
    </div>
  </form>
`)

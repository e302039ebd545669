@import dev.wasl.server.console.ConsoleView
@import java.util.List
@param ConsoleView view
@template.console.part.form(view = view, section = "merchants", title = view.text("merchants.new"),
    confirm = view.text("merchants.create"), back = view.link("/merchants"), fields = @`
  <label>${view.text("setting.name")}<input name="name" dir="auto" maxlength="80" required autofocus value="${view.typed("name", "")}" aria-invalid="${view.invalid("name")}"><small>${view.text("business.name.hint")}</small></label>
  <label>${view.text("merchants.id")}<input name="id" dir="ltr" maxlength="64" autocapitalize="none" autocomplete="off" required value="${view.typed("id", "")}" aria-invalid="${view.invalid("id")}"><small>${view.text("merchants.id.hint")}</small></label>
  @template.console.settings.zone(view = view, current = view.typed("timezone", "UTC"))
  <fieldset>
    <legend class="strong">${view.text("merchants.mode.choose")}</legend>
    @for(String mode : List.of("test", "live"))
      @template.console.settings.choice(view = view, name = "mode", value = mode, checked = mode.equals(view.typed("mode", "test")), key = "mode." + mode)
    @endfor
  </fieldset>
`)

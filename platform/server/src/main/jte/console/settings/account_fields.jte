@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.settings.AccountForm
@import dev.wasl.server.plugin.Ability
@import dev.wasl.spi.Setting
@param ConsoleView view
@param AccountForm form
@if(!view.merchant().live() && form.plugin().abilities().contains(Ability.SIMULATOR))
  @template.console.settings.choice(view = view, type = "checkbox", name = "simulate", value = "on", checked = !view.typed("simulate", form.simulates() ? "on" : "").isEmpty(), key = "account.simulate")
@endif
<div class="credentials">
  @if(form.fields().isEmpty())<p class="note warn">${view.text("account.undescribed")}</p>@endif
  @if(view.request().problem() != null && form.fields().stream().anyMatch(Setting::secret))<p class="note warn">${view.text("secret.retype")}</p>@endif
  @for(Setting field : form.fields())
    !{String input = AccountForm.inputOf(field);}
    !{String invalid = view.invalid(field.name());}
    <label>
      <span><bdi lang="en">${AccountForm.labelOf(field)}</bdi>@if(!field.required() && field.defaultValue() == null) <span class="muted">${view.text("optional")}</span>@endif</span>
      @if(AccountForm.hasLines(field))
        <textarea name="${input}" dir="ltr" rows="3" autocomplete="off" spellcheck="false" aria-invalid="${invalid}" data-required="${form.needs(field) ? "true" : null}">${field.secret() ? "" : view.typed(input, form.textOf(field))}</textarea>
        @if(field.kind() == Setting.Kind.SECTION)<small>${view.text("account.section", "card: 123456")}</small>@endif
      @elseif(field.secret())
        <input name="${input}" type="password" dir="ltr" autocomplete="new-password" aria-invalid="${invalid}" data-required="${form.needs(field) ? "true" : null}">
      @elseif(field.kind() == Setting.Kind.CHOICE)
        <select name="${input}" dir="ltr" aria-invalid="${invalid}" data-required="${form.needs(field) ? "true" : null}">
          @if(field.defaultValue() == null)<option></option>@endif
          @for(String choice : field.choices())<option selected="${choice.equals(view.typed(input, form.textOf(field)))}">${choice}</option>@endfor
        </select>
      @else
        <input name="${input}" dir="ltr" autocomplete="off" spellcheck="false" inputmode="${field.kind() == Setting.Kind.NUMBER ? "numeric" : null}" value="${view.typed(input, form.textOf(field))}" aria-invalid="${invalid}" data-required="${form.needs(field) ? "true" : null}">
      @endif
      <small><bdi>${form.helpOf(field, view.messages())}</bdi> @if(field.secret() && form.isSaved(field))<strong>${view.text("secret.saved")}</strong>@endif</small>
    </label>
    @if(field.secret() && form.isSaved(field))
      @if(field.kind() == Setting.Kind.SIGNING_SECRETS)<label class="tick"><input type="checkbox" name="keep.${field.name()}">${view.text("secret.keep")}</label>@endif
      @if(form.hasSeveral(field) || !field.required())<label class="tick"><input type="checkbox" name="drop.${field.name()}">${view.text(form.hasSeveral(field) ? "secret.drop_earlier" : "secret.drop")}</label>@endif
    @endif
  @endfor
</div>
<label><span>${view.text("account.display_name")} <span class="muted">${view.text("optional")}</span></span>
  <input name="display_name" dir="auto" maxlength="80" value="${view.typed("display_name", form.saved().get("display_name"))}" aria-invalid="${view.invalid("display_name")}">
  <small>${view.text("account.display_name.hint")}</small>
</label>

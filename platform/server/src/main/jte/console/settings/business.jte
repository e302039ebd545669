@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.onboarding.MerchantView
@import java.util.List
@param ConsoleView view
@param MerchantView merchant
@template.console.settings.frame(view = view, tab = "business", title = view.text("settings"), body = @`
  <div class="heading">
    <div><h1>${view.text("business")}</h1><p class="muted"><code>${merchant.id()}</code> · ${view.name("mode", merchant.mode())}</p></div>
    @if(view.administersMany())<a class="button ${merchant.suspended() ? "primary" : "danger"}" id="suspension" href="${view.link("/settings/suspension")}${merchant.suspended() ? "?resume=1" : ""}">${view.text(merchant.suspended() ? "business.resume" : "business.suspend")}</a>@endif
  </div>
  <div class="columns">
    <form class="card form" method="post" action="${view.link("/settings")}">
      @template.console.part.guard(view = view)
      <label>${view.text("setting.name")}<input name="name" dir="auto" maxlength="80" required value="${view.typed("name", merchant.name())}" aria-invalid="${view.invalid("name")}"><small>${view.text("business.name.hint")}</small></label>
      <label>${view.text("setting.color")}<input name="color" dir="ltr" maxlength="7" placeholder="#0b6b5d" value="${view.typed("color", merchant.color())}" aria-invalid="${view.invalid("color")}"><small>${view.text("business.color.hint")}</small></label>
      @template.console.settings.zone(view = view, current = view.typed("timezone", merchant.timezone()))
      <fieldset>
        <legend class="strong">${view.text("business.surplus")}</legend>
        @for(String surplus : List.of("refund", "hold"))
          @template.console.settings.choice(view = view, name = "surplus", value = surplus, checked = surplus.equals(view.typed("surplus", EnumNames.of(merchant.surplus()))), key = "business.surplus." + surplus)
        @endfor
      </fieldset>
      <label>${view.text("setting.alerts")}
        <input name="alerts" type="url" dir="ltr" autocomplete="off" aria-invalid="${view.invalid("alerts")}">
        <small>${view.text("business.alerts.hint")} @if(merchant.hasAlertWebhook())<strong>${view.text("secret.saved")}</strong>@endif</small>
      </label>
      @if(merchant.hasAlertWebhook())<label class="tick"><input type="checkbox" name="remove_alerts">${view.text("secret.drop")}</label>@endif
      <div class="buttons"><button class="button primary" id="confirm">${view.text("save")}</button></div>
    </form>
    <form class="card form" method="post" enctype="multipart/form-data" action="${view.link("/settings/logo")}">
      <h2>${view.text("setting.logo")}</h2>
      @template.console.part.guard(view = view)
      @if(merchant.hasLogo())<img class="logo" src="${view.root()}/brands/${merchant.id()}/logo" alt="${view.text("setting.logo")}">@endif
      <label>${view.text("business.logo.file")}<input type="file" name="logo" accept="image/png,image/jpeg,image/webp,image/svg+xml" required aria-invalid="${view.invalid("logo")}"><small>${view.text("business.logo.hint")}</small></label>
      <div class="buttons">
        <button class="button" id="upload">${view.text("business.logo.upload")}</button>
        @if(merchant.hasLogo())<button class="button danger" id="remove-logo" name="remove" value="1" formnovalidate>${view.text("remove")}</button>@endif
      </div>
    </form>
  </div>
`)

@import dev.wasl.server.console.ConsoleView
@import dev.wasl.server.console.link.LinkPages
@import dev.wasl.server.page.Language
@param ConsoleView view
@param String currency
!{String life = view.value("hours", LinkPages.DEFAULT_LIFETIME);}
@template.console.part.form(view = view, section = "links", title = view.text("link.new"),
    confirm = view.text("link.create"), back = view.link("/links"), fields = @`
  <div class="price">
    <label>${view.text("amount")}<input name="amount" dir="ltr" inputmode="decimal" autocomplete="off" required autofocus value="${view.value("amount")}"></label>
    <label>${view.text("link.currency")}<input name="currency" dir="ltr" maxlength="3" autocapitalize="characters" required value="${currency}"></label>
  </div>
  <label>${view.text("link.description")}
    <input name="description" dir="auto" maxlength="1000" autocomplete="off" required value="${view.value("description")}">
    <small>${view.text("link.description.hint")}</small>
  </label>
  <label>${view.text("link.life")}
    <select name="hours">
      @for(int hours : LinkPages.LIFETIMES)
        <option value="${hours}" selected="${life.equals(Integer.toString(hours))}">${view.text("link.life." + hours)}</option>
      @endfor
    </select>
  </label>
  <label>${view.text("link.language")}
    <select name="locale">
      <option value="">${view.text("link.language.any")}</option>
      @for(Language language : Language.values())
        <option value="${language.code()}" lang="${language.code()}" selected="${language.code().equals(view.value("locale"))}">${language.ownName()}</option>
      @endfor
    </select>
  </label>
`)

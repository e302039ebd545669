@import dev.wasl.core.payments.Detail
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.payer.ChooserPage
@param ChooserPage page
@param ChooserPage.DetailsForm form
!{var messages = page.messages();}
!{var way = page.nameOf(form.choice());}
@template.chooser.layout(page = page, title = way, choice = form.choice(), lead = @`
  <section class="lead" id="details">
    <p class="amount">${page.amount()}</p>
    <h1><bdi>${way}</bdi></h1>
    <p class="muted">${messages.get("details.text")}</p>
    <form class="details" method="post" action="${page.path(page.language())}">
      <input type="hidden" name="way" value="${form.choice().way()}">
      @for(var detail : form.choice().needs())
        !{var name = EnumNames.of(detail);}
        !{var error = form.errors().get(detail);}
        !{var kind = detail == Detail.PHONE ? "tel" : name;}
        <label for="${name}">${messages.get(name + ".label")}</label>
        <%-- A browser's own check of an address would refuse one that Wasl can mend, such as one with Arabic digits. --%>
        <input id="${name}" name="${name}" type="${detail == Detail.PHONE ? "tel" : "text"}" inputmode="${detail == Detail.NAME ? null : kind}"
          autocomplete="${kind}" autocapitalize="${detail == Detail.NAME ? "words" : "none"}" dir="${detail == Detail.NAME ? null : "ltr"}" maxlength="200" required
          value="${form.typed().get(detail)}" aria-invalid="${error == null ? null : "true"}" aria-describedby="${error == null ? null : name + "-error"}">
        @if(error != null)
          <p class="alert" role="alert" id="${name}-error">${messages.get(name + "." + error)}</p>
        @endif
      @endfor
      <button class="button primary" id="continue">${messages.get("continue")}</button>
    </form>
  </section>
`, exit = @`<a id="choose" href="${page.path(page.language())}">${page.common().get("choose_again")}</a>`)

@import dev.wasl.core.payments.Choice
@import dev.wasl.server.payer.ChooserPage
@import gg.jte.Content
<%-- An order's card. The choice is the one whose details are being asked for. --%>
@param ChooserPage page
@param String title
@param Choice choice = null
@param Content head = null
@param Content lead
@param Content exit = null
!{var common = page.common();}
@template.sheet(language = page.language(), title = title + " · " + page.brand().name(), root = page.urls().root(), head = head,
  brand = page.brand(), badge = page.spec().live() ? "" : common.get("test_mode"), languages = @`
  @for(var other : page.languages())
    <a class="language" href="${choice == null ? page.path(other) : page.path(other, "way", choice)}" lang="${other.code()}">${other.ownName()}</a>
  @endfor
`, body = @`
  ${lead}
  <dl>
    <div><dt>${common.get("order")}</dt><dd><bdi>${page.spec().order().value()}</bdi></dd></div>
    @if(page.description() != null)
      <div><dt>${common.get("description")}</dt><dd><bdi>${page.description()}</bdi></dd></div>
    @endif
    @if(page.choices().isEmpty())
      <div class="total"><dt>${common.get("amount")}</dt><dd>${page.amount()}</dd></div>
    @else
      <div><dt>${page.messages().get("deadline")}</dt><dd>${page.deadline()}</dd></div>
    @endif
  </dl>
  @if(exit != null)<footer>${exit}</footer>@endif
`)

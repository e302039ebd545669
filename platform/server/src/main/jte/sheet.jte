@import dev.wasl.server.page.Brands
@import dev.wasl.server.page.Language
@import gg.jte.Content
<%-- One card in the middle of the page. --%>
@param Language language
@param String title
@param String root
@param String owner = ""
<%-- A merchant's name, logo and colour, in place of the owner. --%>
@param Brands.Header brand = null
@param String badge = ""
@param String otherLanguage = ""
<%-- Links that replace the one to the other language. --%>
@param Content languages = null
@param Content head = null
@param Content body
@template.document(language = language, title = title, root = root, head = @`
  <link rel="stylesheet" href="${root}assets/sheet.css">
  @if(brand != null && brand.style() != null)<link rel="stylesheet" href="${root}${brand.style()}">@endif
  ${head}
`, body = @`
  <div class="sheet">
    <header>
      @if(brand != null && brand.logo() != null)<img src="${root}${brand.logo()}" alt="">@endif
      <strong class="${brand != null && brand.named() ? "named" : null}"><bdi>${brand == null ? owner : brand.name()}</bdi></strong>
      @if(!badge.isEmpty())<span class="badge warn">${badge}</span>@endif
      <nav class="languages">
        @if(languages != null)
          ${languages}
        @else
          <a class="language" href="${otherLanguage}" lang="${language.other().code()}">${language.other().ownName()}</a>
        @endif
      </nav>
    </header>
    <main>${body}</main>
  </div>
`)

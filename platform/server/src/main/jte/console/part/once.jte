@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String section
@param String title
@param String note
@param String secret
@param String back
<%-- A page that shows a secret for the only time. --%>
@template.console.part.frame(view = view, section = section, title = title, body = @`
  <section class="card form narrow">
    <h1>${title}</h1>
    <p class="note warn">${note}</p>
    <pre class="once" id="secret">${secret}</pre>
    <div class="buttons">
      <button class="button primary" id="copy" data-source="secret" data-done="${view.text("copied")}" hidden>${view.text("copy")}</button>
      <a class="button" id="close" href="${view.link(back)}">${view.text("close")}</a>
    </div>
    <script defer src="${view.root()}/assets/copy.js"></script>
  </section>
`)

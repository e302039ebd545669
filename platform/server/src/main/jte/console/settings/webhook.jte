@import dev.wasl.server.console.ConsoleView
@import java.net.URI
@param ConsoleView view
@param URI url
<section class="card form">
  <h2>${view.text("providers.webhook")}</h2>
  <p class="muted">${view.text("account.webhook")}</p>
  <code class="quote once" id="webhook">${url.toString()}</code>
  @if(!url.getScheme().equals("https"))<p class="note warn">${view.text("account.webhook.local")}</p>@endif
  <div class="buttons"><button class="button" id="copy" data-source="webhook" data-done="${view.text("copied")}" hidden>${view.text("copy")}</button></div>
  <script defer src="${view.root()}/assets/copy.js"></script>
</section>

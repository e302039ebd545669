@import dev.wasl.server.page.Messages
@import dev.wasl.server.web.Problem
@param Messages messages
@param String root
@param Problem problem
!{String title = messages.get(messages.has("problem." + problem.code()) ? "problem." + problem.code() : "problem.internal");}
@template.console.part.shell(messages = messages, root = root, title = title, body = @`
<main class="alone">
  <p class="brand"><img src="${root}/assets/icon.svg" alt="" width="36" height="36">${messages.get("product")}</p>
  <div class="card form">
    <h1>${title}</h1>
    @if(problem.status() != 404 && !problem.getMessage().isEmpty())<p class="muted"><bdi>${problem.getMessage()}</bdi></p>@endif
    <a class="button" href="${root}/console">${messages.get("problem.back")}</a>
  </div>
</main>
`)

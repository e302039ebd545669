@import dev.wasl.server.console.ConsoleView
@import java.util.Optional
@param ConsoleView view
@param Optional<Integer> recoveryCodes
@template.console.part.frame(view = view, section = "profile", title = view.text("profile"), body = @`
  <div class="heading"><div><h1>${view.text("profile")}</h1><p class="muted"><bdi>${view.request().operator().name()}</bdi> · ${view.name("role", view.request().operator().role())}</p></div></div>
  <div class="halves">
    <form class="card form" method="post" action="${view.link("/profile/second-factor/off")}">
      <h2>${view.text("factor")} @template.console.part.badge(view = view, group = "factor", state = recoveryCodes.isPresent() ? "active" : "off")</h2>
      <p class="muted">${view.text("factor.about")}</p>
      @if(recoveryCodes.isPresent())
        <p>${view.text("factor.left", recoveryCodes.get())}</p>
        @template.console.part.guard(view = view)
        @template.console.profile.password(view = view)
        <label>${view.text("factor.code")}<input name="code" dir="ltr" autocomplete="one-time-code" required></label>
        <div class="buttons"><button class="button danger" id="turn-off">${view.text("factor.turn_off")}</button></div>
      @else
        <div class="buttons"><a class="button primary" id="turn-on" href="${view.link("/profile/second-factor")}">${view.text("factor.turn_on")}</a></div>
      @endif
    </form>
    <form class="card form" method="post" action="${view.link("/profile/password")}">
      <h2>${view.text("login.password")}</h2>
      @if(view.request().operator().isInFile())
        <p class="muted">${view.text("password.in_file")}</p>
      @else
        @template.console.part.guard(view = view)
        @template.console.profile.password(view = view)
        <label>${view.text("password.new")}<input name="new" type="password" dir="ltr" minlength="10" autocomplete="new-password" required><small>${view.text("password.hint")}</small></label>
        <label>${view.text("password.again")}<input name="again" type="password" dir="ltr" autocomplete="new-password" required></label>
        <div class="buttons"><button class="button" id="change">${view.text("password.change")}</button></div>
      @endif
    </form>
  </div>
`)

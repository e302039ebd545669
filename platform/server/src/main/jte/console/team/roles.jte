@import dev.wasl.server.console.ConsoleView
@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.config.Operator
@param ConsoleView view
@param String chosen
<fieldset>
  <legend class="strong">${view.text("team.role")}</legend>
  @for(Operator.Role role : Operator.Role.values())
    <label class="choice"><input type="radio" name="role" value="${EnumNames.of(role)}" checked="${EnumNames.of(role).equals(chosen)}" required><span>${view.name("role", role)}<small>${view.name("may", role)}</small></span></label>
  @endfor
</fieldset>

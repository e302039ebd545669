@import dev.wasl.core.support.EnumNames
@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String group
@param Object state
<span class="badge" data-state="${state instanceof Enum<?> constant ? EnumNames.of(constant) : state.toString()}">${view.name(group, state)}</span>

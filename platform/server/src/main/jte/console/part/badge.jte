@import dev.wasl.core.text.Names
@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param String group
@param Object state
<span class="badge" data-state="${state instanceof Enum<?> constant ? Names.of(constant) : state.toString()}">${screen.name(group, state)}</span>

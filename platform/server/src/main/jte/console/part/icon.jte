@import dev.wasl.server.console.desk.Screen
@param Screen screen
@param String name
<svg class="icon" aria-hidden="true"><use href="${screen.root()}/assets/console.svg#${name}"></use></svg>

@import dev.wasl.server.console.ConsoleView
@param ConsoleView view
@param String name
<svg class="icon" aria-hidden="true"><use href="${view.root()}/assets/console.svg#${name}"></use></svg>

/** Shows an integrator what Wasl would make of a captured notice. It stores nothing and calls nobody. */
@NullMarked
package dev.wasl.server.inspect;

import org.jspecify.annotations.NullMarked;

/** Who may log in: invitations, members, and an operator's own password and second factor. */
@NullMarked
package dev.wasl.server.console.team;

import org.jspecify.annotations.NullMarked;

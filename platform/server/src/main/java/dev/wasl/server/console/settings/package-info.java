/** A stored merchant's settings. These pages only read forms: {@code onboarding} validates, saves and logs. */
@NullMarked
package dev.wasl.server.console.settings;

import org.jspecify.annotations.NullMarked;

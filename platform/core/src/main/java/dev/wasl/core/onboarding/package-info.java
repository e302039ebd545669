/** The merchants that live in the database, and not in the configuration file. */
@NullMarked
package dev.wasl.core.onboarding;

import org.jspecify.annotations.NullMarked;

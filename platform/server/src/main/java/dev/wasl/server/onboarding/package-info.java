/** Changes to stored merchants, for the API and the console alike. */
@NullMarked
package dev.wasl.server.onboarding;

import org.jspecify.annotations.NullMarked;

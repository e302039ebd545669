/** Payments, refunds, cases and events as the API and the endpoints show them. */
@NullMarked
package dev.wasl.core.view;

import org.jspecify.annotations.NullMarked;

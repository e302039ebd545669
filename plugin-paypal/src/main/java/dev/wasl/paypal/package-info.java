/** PayPal's hosted checkout. An approval goes by its order's id, and a charge by its capture's. */
@NullMarked
package dev.wasl.paypal;

import org.jspecify.annotations.NullMarked;

/** Stripe's hosted Checkout. On every path, an attempt and its charge go by the id of their PaymentIntent. */
@NullMarked
package dev.wasl.stripe;

import org.jspecify.annotations.NullMarked;

/** Zarinpal: Iranian cards. It sends no notices, and a payment goes back to the payer unless Wasl verifies it. */
@NullMarked
package dev.wasl.zarinpal;

import org.jspecify.annotations.NullMarked;

/** What a merchant can ask about and do with payments. The API and the console both come here. */
@NullMarked
package dev.wasl.core.payment;

import org.jspecify.annotations.NullMarked;

/** PayTabs: hosted pages in the Middle East. Each sale, capture and refund is a transaction with its own id. */
@NullMarked
package dev.wasl.paytabs;

import org.jspecify.annotations.NullMarked;

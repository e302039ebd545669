/** What a gateway sends, how it is verified, and the facts that it is translated into. */
@NullMarked
package dev.wasl.spi.notice;

import org.jspecify.annotations.NullMarked;

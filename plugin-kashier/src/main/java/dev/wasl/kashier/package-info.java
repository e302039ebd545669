/** Kashier: payment sessions for cards and mobile wallets. Its webhooks prove nothing, so each leads to an inquiry. */
@NullMarked
package dev.wasl.kashier;

import org.jspecify.annotations.NullMarked;

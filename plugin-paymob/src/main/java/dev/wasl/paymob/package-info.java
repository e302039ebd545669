/** Paymob: cards, mobile wallets and kiosks in Egypt, Saudi Arabia, the Emirates and Oman. */
@NullMarked
package dev.wasl.paymob;

import org.jspecify.annotations.NullMarked;

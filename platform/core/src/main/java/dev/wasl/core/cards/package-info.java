/** Saved cards: the gateways' tokens, encrypted, by merchant and customer. Charging one is a rule of the order. */
@NullMarked
package dev.wasl.core.cards;

import org.jspecify.annotations.NullMarked;

/** A direct link to a bank's switch: ISO 8583:1987 messages over TCP, which charge tokens. */
@NullMarked
package dev.wasl.iso8583;

import org.jspecify.annotations.NullMarked;

package dev.wasl.iso8583;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Connector;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * What names one request at the bank.
 *
 * @param reference the twelve digits of the retrieval reference. They come from a counter, since the usual hour and trace
 *     number would repeat at 278 requests a second
 */
record Trace(String reference, Instant at) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("MMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    static Trace next(Connector.Services host) {
        long number = host.next("trace");
        // A trace number is never 000000.
        return number % 1_000_000 == 0
                ? next(host)
                : new Trace(
                        Codec.zeroFilled(number % 1_000_000_000_000L, 12),
                        host.clock().instant());
    }

    static Trace parse(String stored) {
        if (!stored.matches("\\d{12}@\\d{1,12}")) {
            throw new Malformed("the trace " + stored + " is not this plugin's");
        }
        return new Trace(stored.substring(0, 12), Instant.ofEpochSecond(Long.parseLong(stored.substring(13))));
    }

    /** The system trace audit number (STAN). */
    String number() {
        return reference.substring(6);
    }

    String sentAt() {
        return TIME.format(at);
    }

    String stored() {
        return reference + "@" + at.getEpochSecond();
    }
}

package dev.wasl.iso8583;

import dev.wasl.spi.call.Dispatch;

/** The financial messages that Wasl sends, each with its type and its field 3. */
enum Operation {
    PURCHASE("0200", "000000"),
    AUTHORIZATION("0100", "000000"),
    COMPLETION("0220", "000000"),
    REFUND("0200", "200000");

    final String type;
    final String processingCode;

    Operation(String type, String processingCode) {
        this.type = type;
        this.processingCode = processingCode;
    }

    static Operation of(Dispatch.Kind kind) {
        return switch (kind) {
            case CHARGE -> PURCHASE;
            case HOLD -> AUTHORIZATION;
            case CAPTURE -> COMPLETION;
            case REFUND -> REFUND;
        };
    }
}

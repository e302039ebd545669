package dev.wasl.core.support;

/** A request that the rules do not allow, or that cannot be taken now. It changed nothing. */
public final class Rejection extends RuntimeException {
    public enum Code {
        NOT_FOUND,
        ORDER_PAID,
        ORDER_AUTHORIZED,
        INVALID_STATE,
        INSUFFICIENT_FUNDS,
        REFERENCE_TAKEN,
        ALREADY_EXISTS,
        MERCHANT_SUSPENDED,
        IDEMPOTENCY_CONFLICT,
        REFUND_TOO_LARGE,
        OVERLOADED
    }

    private final Code code;

    public Rejection(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public static Rejection notFound(String what) {
        return new Rejection(Code.NOT_FOUND, "there is no such " + what);
    }

    public Code code() {
        return code;
    }
}

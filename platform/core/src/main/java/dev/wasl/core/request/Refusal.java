package dev.wasl.core.request;

/** A request that the rules do not allow, or that cannot be taken now. It changed nothing. */
public final class Refusal extends RuntimeException {
    public enum Code {
        NOT_FOUND,
        ORDER_PAID,
        INVALID_STATE,
        INSUFFICIENT_FUNDS,
        REFERENCE_TAKEN,
        IDEMPOTENCY_CONFLICT,
        REFUND_TOO_LARGE,
        OVERLOADED
    }

    private final Code code;

    public Refusal(Code code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public static Refusal notFound(String what) {
        return new Refusal(Code.NOT_FOUND, "there is no such " + what);
    }

    public Code code() {
        return code;
    }
}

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
        RESTORE_UNRESOLVED,
        IDEMPOTENCY_CONFLICT,
        REFUND_TOO_LARGE,
        OVERLOADED
    }

    private final Code code;
    private final transient Message reason;

    /** For one that no page puts into words. */
    public Rejection(Code code, String reason) {
        this(code, Message.untranslated(reason));
    }

    public Rejection(Code code, Message reason) {
        super(reason.text(), null, false, false);
        this.code = code;
        this.reason = reason;
    }

    public Message reason() {
        return reason;
    }

    public static Rejection notFound(String what) {
        return new Rejection(Code.NOT_FOUND, "there is no such " + what);
    }

    public Code code() {
        return code;
    }
}

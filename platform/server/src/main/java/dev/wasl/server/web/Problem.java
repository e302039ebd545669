package dev.wasl.server.web;

/** An HTTP error that arises before the core is asked. */
public final class Problem extends RuntimeException {
    private final int status;
    private final String code;

    public Problem(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }
}

package dev.wasl.spi;

/** A setting, or a field of a merchant's request, that cannot work. The message never quotes a secret. */
public final class InvalidField extends RuntimeException {
    private final String field;

    /** The problem continues a sentence that starts with the field: "customer.phone", "is required". */
    public InvalidField(String field, String problem) {
        super(field + " " + problem);
        this.field = field;
    }

    public String field() {
        return field;
    }
}

package dev.wasl.spi;

/** A credential that does not print itself. It is never empty, since anyone can sign with an empty key. */
public record Secret(String reveal) {
    public static final String MASK = "[secret]";

    public Secret {
        if (reveal.isBlank()) {
            throw new IllegalArgumentException("a secret must not be empty");
        }
    }

    @Override
    public String toString() {
        return MASK;
    }
}

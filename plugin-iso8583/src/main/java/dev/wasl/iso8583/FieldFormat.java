package dev.wasl.iso8583;

import dev.wasl.spi.Malformed;
import java.util.stream.IntStream;

/**
 * How the 1987 edition lays out one field. Fields have no tags, so a message can be read only if all are known.
 *
 * @param length in digits, characters or bytes; the most, if it varies
 * @param lengthDigits how many digits before the value give its length; zero if that is fixed
 */
record FieldFormat(Content content, int length, int lengthDigits) {
    enum Content {
        DIGITS,
        TEXT,
        BYTES
    }

    static final int LAST_FIELD = 128;

    private static final FieldFormat[] ALL =
            IntStream.rangeClosed(2, LAST_FIELD).mapToObj(FieldFormat::define).toArray(FieldFormat[]::new);

    static FieldFormat of(int field) {
        if (field < 2 || field > LAST_FIELD) {
            throw new Malformed("there is no field " + field);
        }
        return ALL[field - 2];
    }

    private static FieldFormat define(int field) {
        return switch (field) {
            case 27, 66 -> digits(1);
            case 25, 26, 67 -> digits(2);
            case 19, 20, 21, 22, 23, 24, 68, 69, 70 -> digits(3);
            case 13, 14, 15, 16, 17, 18, 71, 72 -> digits(4);
            case 3, 11, 12, 73 -> digits(6);
            case 8, 9, 10 -> digits(8);
            case 7, 74, 75, 76, 77, 78, 79, 80, 81 -> digits(10);
            case 4, 5, 6, 82, 83, 84, 85 -> digits(12);
            case 53, 86, 87, 88, 89 -> digits(16);
            case 90 -> digits(42);
            case 32, 33, 99, 100 -> upTo(Content.DIGITS, 11);
            case 2 -> upTo(Content.DIGITS, 19);
            case 91 -> text(1);
            case 39, 92 -> text(2);
            case 40, 49, 50, 51 -> text(3);
            case 93 -> text(5);
            case 38 -> text(6);
            case 94 -> text(7);
            case 41 -> text(8);
            case 28, 29, 30, 31 -> text(9);
            case 37 -> text(12);
            case 42 -> text(15);
            case 97 -> text(17);
            case 98 -> text(25);
            case 43 -> text(40);
            case 95 -> text(42);
            case 101 -> upTo(Content.TEXT, 17);
            case 44 -> upTo(Content.TEXT, 25);
            case 34, 102, 103 -> upTo(Content.TEXT, 28);
            case 35 -> upTo(Content.TEXT, 37);
            case 45 -> upTo(Content.TEXT, 76);
            case 104 -> upTo(Content.TEXT, 100);
            case 36 -> upTo(Content.TEXT, 104);
            case 54 -> upTo(Content.TEXT, 120);
            case 65 -> new FieldFormat(Content.BYTES, 1, 0);
            case 52, 64, 96, 128 -> new FieldFormat(Content.BYTES, 8, 0);
            // 46 to 48, 55 to 63 and 105 to 127 are left to countries and banks.
            default -> upTo(Content.TEXT, 999);
        };
    }

    private static FieldFormat digits(int length) {
        return new FieldFormat(Content.DIGITS, length, 0);
    }

    private static FieldFormat text(int length) {
        return new FieldFormat(Content.TEXT, length, 0);
    }

    private static FieldFormat upTo(Content content, int length) {
        return new FieldFormat(content, length, length > 99 ? 3 : 2);
    }

    boolean isFixed() {
        return lengthDigits == 0;
    }
}

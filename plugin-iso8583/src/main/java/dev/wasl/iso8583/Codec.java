package dev.wasl.iso8583;

import dev.wasl.spi.Malformed;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Packs and unpacks messages in one bank's dialect. Its errors name a field and never quote one.
 *
 * @param bcd whether digits go two to a byte
 * @param hex whether bitmaps and binary fields are written as text
 */
record Codec(
        Charset charset, boolean bcd, boolean hex, @Nullable Mac mac) {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    private static final int BITMAP_BYTES = 8;
    private static final int LAST_PRIMARY_FIELD = 64;

    byte[] pack(Message message) {
        SortedMap<Integer, String> fields = message.fields();
        boolean secondary = !fields.isEmpty() && fields.lastKey() > LAST_PRIMARY_FIELD;
        byte[] bitmap = new byte[secondary ? 2 * BITMAP_BYTES : BITMAP_BYTES];
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        fields.forEach((field, value) -> {
            values.writeBytes(packField(field, value));
            set(bitmap, field);
        });
        if (secondary) {
            set(bitmap, 1);
        }
        if (mac != null) {
            set(bitmap, bitmap.length * Byte.SIZE);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(packDigits(message.type(), true));
        out.writeBytes(packBytes(bitmap));
        out.writeBytes(values.toByteArray());
        if (mac != null) {
            out.writeBytes(packBytes(mac.of(out.toByteArray())));
        }
        return out.toByteArray();
    }

    /** With a MAC, a message that lacks it or fails it is malformed too. */
    Message unpack(byte[] packed) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        String type = readDigits(in, 4, true, "the message type");
        byte[] bitmap = readBytes(in, BITMAP_BYTES, "the bitmap");
        if (isSet(bitmap, 1)) {
            bitmap = ByteBuffer.allocate(2 * BITMAP_BYTES)
                    .put(bitmap)
                    .put(readBytes(in, BITMAP_BYTES, "the bitmap"))
                    .array();
        }
        SortedMap<Integer, String> fields = new TreeMap<>();
        int lastField = bitmap.length * Byte.SIZE;
        int lastStart = 0;
        for (int field = 2; field <= lastField; field++) {
            if (isSet(bitmap, field)) {
                lastStart = in.position();
                fields.put(field, readField(in, field));
            }
        }
        if (in.hasRemaining()) {
            throw new Malformed(in.remaining() + " bytes follow the last field");
        }
        if (mac != null) {
            String given = fields.remove(lastField);
            if (given == null
                    || !MessageDigest.isEqual(HEX.parseHex(given), mac.of(Arrays.copyOf(packed, lastStart)))) {
                throw new Malformed("the MAC is missing or wrong");
            }
        }
        return new Message(type, fields);
    }

    private byte[] packField(int field, String value) {
        FieldFormat format = FieldFormat.of(field);
        int room =
                format.length() - (format.content() == FieldFormat.Content.BYTES ? value.length() / 2 : value.length());
        boolean fits = switch (format.content()) {
            case DIGITS -> isDigits(value);
            case TEXT -> charset.newEncoder().canEncode(value);
            case BYTES -> room == 0;
        };
        if (room < 0 || !fits) {
            throw new Malformed("the value does not fit field " + field);
        }
        int padding = format.isFixed() ? room : 0;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        if (!format.isFixed()) {
            out.writeBytes(packDigits(zeroFilled(value.length(), format.lengthDigits()), true));
        }
        out.writeBytes(
                switch (format.content()) {
                    case DIGITS -> packDigits("0".repeat(padding) + value, format.isFixed());
                    case TEXT -> (value + " ".repeat(padding)).getBytes(charset);
                    case BYTES -> packBytes(HEX.parseHex(value));
                });
        return out.toByteArray();
    }

    private String readField(ByteBuffer in, int field) {
        FieldFormat format = FieldFormat.of(field);
        String name = "field " + field;
        int length = format.isFixed()
                ? format.length()
                : Integer.parseInt(readDigits(in, format.lengthDigits(), true, name));
        if (length > format.length()) {
            throw new Malformed(name + " is longer than " + format.length());
        }
        return switch (format.content()) {
            case DIGITS -> readDigits(in, length, format.isFixed(), name);
            case TEXT -> new String(take(in, length, name), charset);
            case BYTES -> HEX.formatHex(readBytes(in, length, name));
        };
    }

    /** In BCD an odd count leaves half a byte over: before a number of fixed length, and after any other. */
    private byte[] packDigits(String digits, boolean fixed) {
        String filler = "0".repeat(digits.length() % 2);
        return bcd ? HEX.parseHex(fixed ? filler + digits : digits + filler) : digits.getBytes(charset);
    }

    private String readDigits(ByteBuffer in, int count, boolean fixed, String name) {
        int start = fixed ? count % 2 : 0;
        String digits = bcd
                ? HEX.formatHex(take(in, (count + 1) / 2, name)).substring(start, start + count)
                : new String(take(in, count, name), charset);
        if (!isDigits(digits)) {
            throw new Malformed(name + " must be digits");
        }
        return digits;
    }

    private byte[] packBytes(byte[] bytes) {
        return hex ? HEX.formatHex(bytes).getBytes(charset) : bytes;
    }

    private byte[] readBytes(ByteBuffer in, int count, String name) {
        try {
            return hex ? HEX.parseHex(new String(take(in, 2 * count, name), charset)) : take(in, count, name);
        } catch (IllegalArgumentException e) {
            throw new Malformed(name + " must be hexadecimal");
        }
    }

    private static byte[] take(ByteBuffer in, int count, String name) {
        if (in.remaining() < count) {
            throw new Malformed("the message ends within " + name);
        }
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    static String zeroFilled(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static boolean isDigits(String text) {
        return text.chars().allMatch(each -> each >= '0' && each <= '9');
    }

    private static void set(byte[] bitmap, int field) {
        bitmap[(field - 1) / Byte.SIZE] |= (byte) bit(field);
    }

    private static boolean isSet(byte[] bitmap, int field) {
        return (bitmap[(field - 1) / Byte.SIZE] & bit(field)) != 0;
    }

    private static int bit(int field) {
        return 0x80 >> ((field - 1) % Byte.SIZE);
    }
}

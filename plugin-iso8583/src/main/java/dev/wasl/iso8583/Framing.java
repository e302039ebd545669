package dev.wasl.iso8583;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.wasl.spi.Malformed;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A frame is a length, the header and a message. One of length zero is a keep-alive.
 *
 * @param header in hexadecimal. The bank's own is as long, and is not read
 */
record Framing(Prefix prefix, String header) {
    static final int MAX_LENGTH = 9999;

    private static final HexFormat HEX = HexFormat.of();

    enum Prefix {
        BINARY2(2),
        /** It counts its own two bytes. */
        BINARY2_INCLUSIVE(2),
        BINARY4(4),
        ASCII4(4),
        BCD2(2);

        private final int size;

        Prefix(int size) {
            this.size = size;
        }

        private byte[] write(int length) {
            return switch (this) {
                case BINARY2 ->
                    ByteBuffer.allocate(size).putShort((short) length).array();
                case BINARY2_INCLUSIVE -> BINARY2.write(length + size);
                case BINARY4 -> ByteBuffer.allocate(size).putInt(length).array();
                case ASCII4 -> Codec.zeroFilled(length, 4).getBytes(US_ASCII);
                case BCD2 -> HEX.parseHex(Codec.zeroFilled(length, 4));
            };
        }

        /** Negative if the bytes are no length. */
        private int read(byte[] bytes) {
            return switch (this) {
                case BINARY2 -> ByteBuffer.wrap(bytes).getShort();
                case BINARY2_INCLUSIVE -> BINARY2.read(bytes) == 0 ? 0 : BINARY2.read(bytes) - size;
                case BINARY4 -> ByteBuffer.wrap(bytes).getInt();
                case ASCII4 -> decimal(new String(bytes, US_ASCII));
                case BCD2 -> decimal(HEX.formatHex(bytes));
            };
        }

        private static int decimal(String digits) {
            return digits.matches("\\d+") ? Integer.parseInt(digits) : -1;
        }
    }

    byte[] wrap(byte[] message) {
        int length = header.length() / 2 + message.length;
        if (length > MAX_LENGTH) {
            throw new Malformed("the message is longer than " + MAX_LENGTH + " bytes");
        }
        return ByteBuffer.allocate(prefix.size + length)
                .put(prefix.write(length))
                .put(HEX.parseHex(header))
                .put(message)
                .array();
    }

    /** Empty for a keep-alive. */
    byte[] unwrap(byte[] frame) {
        return Arrays.copyOfRange(frame, Math.min(frame.length, prefix.size + header.length() / 2), frame.length);
    }

    /** After a bad length nothing says where the next frame starts, so that ends the stream. */
    byte[] read(InputStream stream) throws IOException {
        DataInputStream in = new DataInputStream(stream);
        byte[] start = new byte[prefix.size];
        in.readFully(start);
        int length = prefix.read(start);
        if (length < 0 || length > MAX_LENGTH) {
            throw new IOException("a frame's length is not between 0 and " + MAX_LENGTH + "; check length_prefix");
        }
        byte[] frame = Arrays.copyOf(start, start.length + length);
        in.readFully(frame, start.length, length);
        return frame;
    }
}

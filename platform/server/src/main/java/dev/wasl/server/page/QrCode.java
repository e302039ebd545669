package dev.wasl.server.page;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import java.net.URI;
import java.util.Map;

/**
 * A QR code to draw in SVG, one unit to a square.
 *
 * @param size its width and height, with the white margin that scanners need
 * @param path its dark squares
 */
public record QrCode(int size, String path) {
    public static QrCode of(URI address) {
        BitMatrix squares;
        try {
            squares = new QRCodeWriter()
                    .encode(
                            address.toASCIIString(),
                            BarcodeFormat.QR_CODE,
                            0,
                            0,
                            Map.of(EncodeHintType.ERROR_CORRECTION, "M"));
        } catch (WriterException e) {
            throw new IllegalArgumentException("the address is too long for a QR code", e);
        }
        StringBuilder path = new StringBuilder();
        for (int y = 0; y < squares.getHeight(); y++) {
            for (int x = 0; x < squares.getWidth(); x++) {
                if (squares.get(x, y)) {
                    path.append("M" + x + " " + y + "h1v1h-1z");
                }
            }
        }
        return new QrCode(squares.getWidth(), path.toString());
    }
}

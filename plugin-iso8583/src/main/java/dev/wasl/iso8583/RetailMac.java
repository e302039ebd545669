package dev.wasl.iso8583;

import dev.wasl.spi.Secret;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * ANSI X9.19, which is algorithm 3 of ISO 9797-1, with zeros as padding.
 *
 * @param key two DES keys, in hexadecimal
 * @param length how many of its bytes are sent. Zeros follow them
 */
record RetailMac(Secret key, int length) implements Mac {
    private static final int BLOCK = 8;

    @Override
    public byte[] of(byte[] message) {
        byte[] keys = HexFormat.of().parseHex(key.reveal());
        byte[] chained =
                des(Cipher.ENCRYPT_MODE, keys, 0, Arrays.copyOf(message, (message.length + BLOCK - 1) / BLOCK * BLOCK));
        byte[] last = Arrays.copyOfRange(chained, chained.length - BLOCK, chained.length);
        byte[] code = des(Cipher.ENCRYPT_MODE, keys, 0, des(Cipher.DECRYPT_MODE, keys, BLOCK, last));
        Arrays.fill(code, length, BLOCK, (byte) 0);
        return code;
    }

    @SuppressWarnings("InsecureCryptoUsage") // The standard prescribes DES.
    private static byte[] des(int mode, byte[] keys, int keyOffset, byte[] blocks) {
        try {
            Cipher cipher = Cipher.getInstance("DES/CBC/NoPadding");
            cipher.init(mode, new SecretKeySpec(keys, keyOffset, BLOCK, "DES"), new IvParameterSpec(new byte[BLOCK]));
            return cipher.doFinal(blocks);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no DES", e);
        }
    }
}

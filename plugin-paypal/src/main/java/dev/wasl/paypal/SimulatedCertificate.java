package dev.wasl.paypal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;

/** A key made in memory, with a self-signed certificate. The JDK has no public way to write one, so this writes DER. */
final class SimulatedCertificate {
    private static final int SEQUENCE = 0x30;
    private static final byte[] SERIAL_NUMBER = HexFormat.of().parseHex("020101");
    private static final byte[] SHA256_WITH_RSA = HexFormat.of().parseHex("300d06092a864886f70d01010b0500");

    /** Made when a simulator first needs it. */
    static final SimulatedCertificate INSTANCE =
            new SimulatedCertificate("messageverificationcerts.sandbox.paypal.com");

    private final KeyPair keys;
    private final String pem;

    SimulatedCertificate(String commonName) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            keys = generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        byte[] name = new X500Principal("CN=" + commonName).getEncoded();
        byte[] validity =
                der(SEQUENCE, der(0x17, "000101000000Z".getBytes(UTF_8)), der(0x18, "99991231235959Z".getBytes(UTF_8)));
        byte[] content = der(
                SEQUENCE,
                SERIAL_NUMBER,
                SHA256_WITH_RSA,
                name,
                validity,
                name,
                keys.getPublic().getEncoded());
        byte[] certificate = der(SEQUENCE, content, SHA256_WITH_RSA, der(0x03, new byte[1], sign(content)));
        pem = "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                + "\n-----END CERTIFICATE-----\n";
    }

    /** It changes with the key, since the host remembers what a URL gave. */
    String name() {
        return "CERT-" + Integer.toHexString(pem.hashCode());
    }

    byte[] pem() {
        return pem.getBytes(UTF_8);
    }

    byte[] sign(byte[] text) {
        try {
            Signature signature = Signature.getInstance(PayPalVerifier.ALGORITHM);
            signature.initSign(keys.getPrivate());
            signature.update(text);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] der(int tag, byte[]... parts) {
        int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> 8);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}

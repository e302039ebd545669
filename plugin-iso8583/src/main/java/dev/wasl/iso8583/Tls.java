package dev.wasl.iso8583;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * All in PEM.
 *
 * @param authorities trusted in place of Java's own
 * @param certificate the merchant's, for a bank that asks for one
 */
record Tls(
        @Nullable String authorities,
        @Nullable String certificate,
        @Nullable Secret key) {
    static final String AUTHORITIES = "tls_ca";
    static final String CERTIFICATE = "tls_certificate";
    static final String KEY = "tls_key";

    private static final Pattern BLOCK = Pattern.compile("-----BEGIN [A-Z ]+-----([^-]+)-----END ");

    /** @throws InvalidField if one of them cannot be read */
    SSLContext context() {
        if ((certificate == null) != (key == null)) {
            throw new InvalidField(
                    key == null ? KEY : CERTIFICATE, "is needed too: a client certificate comes with its key");
        }
        try {
            KeyStore own = emptyStore();
            if (certificate != null && key != null) {
                Certificate[] chain = certificates(CERTIFICATE, certificate);
                own.setKeyEntry("client", privateKey(key, chain[0]), new char[0], chain);
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(own, new char[0]);
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(authorities == null ? null : trusted(authorities));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new InvalidField("tls", "cannot be set up: " + e.getMessage());
        }
    }

    private static KeyStore trusted(String pem) throws GeneralSecurityException, IOException {
        KeyStore store = emptyStore();
        for (Certificate authority : certificates(AUTHORITIES, pem)) {
            store.setCertificateEntry("authority " + store.size(), authority);
        }
        return store;
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        return store;
    }

    private static Certificate[] certificates(String setting, String pem) {
        try {
            List<Certificate> read = new ArrayList<>();
            for (byte[] block : blocks(pem)) {
                read.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
            }
            return read.toArray(Certificate[]::new);
        } catch (CertificateException | IllegalArgumentException e) {
            throw new InvalidField(setting, "must be one or more certificates in PEM");
        }
    }

    /** Line breaks do not matter, since a form or an environment variable may lose them. */
    private static List<byte[]> blocks(String pem) {
        List<byte[]> blocks = BLOCK.matcher(pem)
                .results()
                .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                .toList();
        if (blocks.isEmpty()) {
            throw new IllegalArgumentException("there is no PEM block");
        }
        return blocks;
    }

    private static PrivateKey privateKey(Secret pem, Certificate certificate) {
        try {
            byte[] encoded = blocks(pem.reveal()).get(0);
            return KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(encoded));
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new InvalidField(KEY, "must be the certificate's key in PEM, as unencrypted PKCS #8");
        }
    }
}

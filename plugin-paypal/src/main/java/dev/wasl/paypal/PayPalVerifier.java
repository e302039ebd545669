package dev.wasl.paypal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.zip.CRC32;

/** Checks an event's RSA signature. The certificate is trusted because it comes from PayPal's own host over TLS. */
final class PayPalVerifier implements Verifier<PayPalSettings> {
    static final String CERTIFICATES = "/v1/notifications/certs/";
    static final String ALGORITHM = "SHA256withRSA";
    private static final String SUBJECT = "(.*,)?CN=messageverificationcerts(\\.\\w+)?\\.paypal\\.com(,.*)?";

    @Override
    public List<String> allowedUrls(PayPalSettings settings) {
        String folder = settings.baseUrl() + CERTIFICATES;
        return List.of(folder, folder.replace("https://api-m.", "https://api."));
    }

    @Override
    public Outcome<Result> verify(Account<PayPalSettings> account, Notice notice) {
        String text = signedText(account.settings(), notice);
        Http.Request download;
        byte[] claimed;
        try {
            download = Http.Request.of("GET", notice.header("paypal-cert-url"));
            claimed = Base64.getDecoder().decode(notice.header("paypal-transmission-sig"));
        } catch (IllegalArgumentException e) {
            throw new Malformed("the signature or its certificate's URL cannot be read");
        }
        if (!Verifier.allows(allowedUrls(account.settings()), download.url())) {
            return new Outcome.Done<>(new Forged("the certificate's URL is not PayPal's for this mode"));
        }
        return account.http().send(download).outcome().then(pem -> {
            try {
                X509Certificate certificate = (X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(pem.body()));
                certificate.checkValidity(Date.from(notice.receivedAt()));
                Signature signature = Signature.getInstance(ALGORITHM);
                signature.initVerify(certificate.getPublicKey());
                signature.update(text.getBytes(UTF_8));
                boolean genuine =
                        certificate.getSubjectX500Principal().getName().matches(SUBJECT) && signature.verify(claimed);
                return new Outcome.Done<>(
                        genuine ? new Genuine(text, false) : new Forged("the signature does not match"));
            } catch (SignatureException e) {
                return new Outcome.Done<>(new Forged("the signature has the wrong form"));
            } catch (GeneralSecurityException e) {
                return new Outcome.TryLater<>("PayPal's certificate is unreadable or out of date", null);
            }
        });
    }

    static String signedText(PayPalSettings settings, Notice notice) {
        CRC32 crc = new CRC32();
        crc.update(notice.body());
        String delivery = notice.header("paypal-transmission-id") + "|" + notice.header("paypal-transmission-time");
        return delivery + "|" + settings.webhookId() + "|" + crc.getValue();
    }
}

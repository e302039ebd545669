package ${package};

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

/** A working plugin for an imaginary gateway. Replace its wire format with yours, one file at a time. */
public final class Gateway implements Provider<GatewaySettings> {
    static final String ALGORITHM = "HmacSHA256";
    static final String SIGNATURE_HEADER = "X-Signature";

    @Override
    public String id() {
        return "${gateway}";
    }

    @Override
    public GatewaySettings settings(Settings settings) {
        return new GatewaySettings(
                settings.baseUrl("https://api.gateway.example"),
                settings.secret("api_key"),
                settings.signingSecrets("webhook_secret"));
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.of("api_key", Setting.Kind.SECRET, "From the dashboard's API keys."),
                Setting.of("webhook_secret", Setting.Kind.SIGNING_SECRETS, "Shown when you register the webhook URL."));
    }

    @Override
    public Signature signature(Notice notice) {
        return Signature.hmac(ALGORITHM, notice.body(), List.of(notice.header(SIGNATURE_HEADER)));
    }

    /** The whole body is signed, so all of it is fact. For a field that is not, give a {@code Fact.Hint}. */
    @Override
    public Reading read(Notice notice, GatewaySettings settings) {
        byte[] redacted = Payments.redact(notice.json());
        try {
            return Reading.of(Payments.read(notice.json())).storing(redacted);
        } catch (Malformed unreadable) {
            throw unreadable.storing(redacted);
        }
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return List.of(notice.json().get("reference").text());
    }

    @Override
    public Optional<Checkouts<GatewaySettings>> checkouts() {
        return Optional.of(new GatewayCheckouts());
    }

    @Override
    public Optional<Inquiries<GatewaySettings>> inquiries() {
        return Optional.of(new GatewayInquiries());
    }

    @Override
    public Optional<Refunds<GatewaySettings>> refunds() {
        return Optional.of(new GatewayRefunds());
    }

    @Override
    public Optional<Simulator<GatewaySettings>> simulator() {
        return Optional.of(new GatewaySimulator());
    }
}

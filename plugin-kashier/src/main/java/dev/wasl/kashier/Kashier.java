package dev.wasl.kashier;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class Kashier implements Provider<KashierSettings> {
    @Override
    public String id() {
        return "kashier";
    }

    @Override
    public KashierSettings settings(Settings settings) {
        String prefix = settings.live() ? "https://" : "https://test-";
        return new KashierSettings(
                settings.baseUrl(prefix + "api.kashier.io"),
                settings.baseUrl(prefix + "fep.kashier.io"),
                settings.text("merchant_id"),
                settings.secret("secret_key"),
                settings.signingSecrets("payment_api_key"));
    }

    @Override
    public String identity(KashierSettings settings) {
        return settings.merchantId();
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.of(
                        "merchant_id",
                        Setting.Kind.TEXT,
                        "In the dashboard; it starts with MID-. It names the account, and cannot change later."),
                Setting.of(
                        "secret_key",
                        Setting.Kind.SECRET,
                        "In the dashboard, in the merchant's mode. Every call needs it."),
                Setting.of(
                        "payment_api_key",
                        Setting.Kind.SIGNING_SECRETS,
                        "In the dashboard, in the merchant's mode. Any key in a list verifies webhooks, and the first opens sessions."));
    }

    @Override
    public Signature signature(Notice notice) {
        return Webhook.signature(notice);
    }

    @Override
    public Reading read(Notice notice, KashierSettings settings) {
        return Webhook.read(notice.json());
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return List.of(notice.json().get("data.merchantOrderId").text());
    }

    @Override
    public Optional<Checkouts<KashierSettings>> checkouts() {
        return Optional.of(new KashierCheckouts());
    }

    @Override
    public Optional<Inquiries<KashierSettings>> inquiries() {
        return Optional.of(new KashierInquiries());
    }

    @Override
    public Optional<Refunds<KashierSettings>> refunds() {
        return Optional.of(new KashierRefunds());
    }

    @Override
    public Optional<Cancellations<KashierSettings>> cancellations() {
        return Optional.of(new KashierCheckouts());
    }

    @Override
    public Optional<Reports<KashierSettings>> reports() {
        return Optional.of(new KashierReports());
    }

    @Override
    public Optional<Simulator<KashierSettings>> simulator() {
        return Optional.of(new KashierSimulator());
    }

    @Override
    public List<Assumption> assumptions(KashierSettings settings) {
        return KashierAssumptions.ALL;
    }
}

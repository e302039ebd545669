package dev.wasl.fawry;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Statements;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class Fawry implements Provider<FawrySettings> {
    static final String CURRENCY = "EGP";

    @Override
    public String id() {
        return "fawry";
    }

    @Override
    public FawrySettings settings(Settings settings) {
        return new FawrySettings(
                settings.baseUrl(settings.live() ? "https://www.atfawry.com" : "https://atfawry.fawrystaging.com"),
                settings.text("merchant_code"),
                settings.signingSecrets("secure_key").get(0));
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.of(
                        "merchant_code",
                        Setting.Kind.TEXT,
                        "Fawry issues one for staging and one for production. It names the account, and cannot change later."),
                Setting.of(
                        "secure_key",
                        Setting.Kind.SIGNING_SECRETS,
                        "Issued with the merchant code. Any key in a list verifies notifications, and the first signs requests."));
    }

    @Override
    public Signature signature(Notice notice) {
        return FawryNotices.signature(notice);
    }

    @Override
    public Reading read(Notice notice, FawrySettings settings) {
        return FawryNotices.read(notice);
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return List.of(FawryNotices.reference(notice));
    }

    @Override
    public String identity(FawrySettings settings) {
        return settings.merchantCode();
    }

    @Override
    public Optional<Checkouts<FawrySettings>> checkouts() {
        return Optional.of(new FawryCheckouts());
    }

    @Override
    public Optional<Inquiries<FawrySettings>> inquiries() {
        return Optional.of(new FawryInquiries());
    }

    @Override
    public Optional<Refunds<FawrySettings>> refunds() {
        return Optional.of(new FawryRefunds());
    }

    @Override
    public Optional<Cancellations<FawrySettings>> cancellations() {
        return Optional.of(new FawryCancellations());
    }

    @Override
    public Optional<Statements<FawrySettings>> statements() {
        return Optional.of(new FawryStatements());
    }

    @Override
    public Optional<Simulator<FawrySettings>> simulator() {
        return Optional.of(new FawrySimulator());
    }

    @Override
    public List<Assumption> assumptions(FawrySettings settings) {
        return FawryAssumptions.of(settings);
    }
}

package dev.wasl.stripe;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.call.Statements;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class Stripe implements Provider<StripeSettings> {
    @Override
    public String id() {
        return "stripe";
    }

    @Override
    public StripeSettings settings(Settings settings) {
        return StripeSettings.read(settings);
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.of(
                        "secret_key",
                        Setting.Kind.SECRET,
                        "From the Dashboard's API keys, in the merchant's mode. It starts with sk_, or with rk_ if it is restricted."),
                Setting.of(
                        "webhook_secret",
                        Setting.Kind.SIGNING_SECRETS,
                        "The webhook endpoint's signing secret, which starts with whsec_. Each endpoint and mode has its own."));
    }

    @Override
    public Signature signature(Notice notice) {
        return SignatureHeader.read(notice);
    }

    @Override
    public Reading read(Notice notice, StripeSettings settings) {
        return Events.read(notice, settings.live());
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return Resources.references(notice.json().get("data.object"));
    }

    /** Stripe's limit for any one endpoint, and for a whole sandbox. */
    @Override
    public int callsPerSecond(StripeSettings settings) {
        return 25;
    }

    @Override
    public Optional<Checkouts<StripeSettings>> checkouts() {
        return Optional.of(new StripeCheckouts());
    }

    @Override
    public Optional<Inquiries<StripeSettings>> inquiries() {
        return Optional.of(new StripeInquiries());
    }

    @Override
    public Optional<SavedCards<StripeSettings>> savedCards() {
        return Optional.of(new StripeSavedCards());
    }

    @Override
    public Optional<Holds<StripeSettings>> holds() {
        return Optional.of(new StripeHolds());
    }

    @Override
    public Optional<Refunds<StripeSettings>> refunds() {
        return Optional.of(new StripeRefunds());
    }

    @Override
    public Optional<Cancellations<StripeSettings>> cancellations() {
        return Optional.of(new StripeCancellations());
    }

    @Override
    public Optional<Reports<StripeSettings>> reports() {
        return Optional.of(new StripeReports());
    }

    @Override
    public Optional<Statements<StripeSettings>> statements() {
        return Optional.of(new StripeStatements());
    }

    @Override
    public Optional<Simulator<StripeSettings>> simulator() {
        return Optional.of(new StripeSimulator());
    }

    @Override
    public List<Assumption> assumptions(StripeSettings settings) {
        return StripeAssumptions.ALL;
    }
}

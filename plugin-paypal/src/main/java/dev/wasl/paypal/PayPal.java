package dev.wasl.paypal;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class PayPal implements Provider<PayPalSettings> {
    @Override
    public String id() {
        return "paypal";
    }

    @Override
    public PayPalSettings settings(Settings settings) {
        return PayPalSettings.read(settings);
    }

    @Override
    public List<Setting> describeSettings() {
        return PayPalSettings.ALL;
    }

    @Override
    public Optional<Verifier<PayPalSettings>> verifier() {
        return Optional.of(new PayPalVerifier());
    }

    @Override
    public Reading read(Notice notice, PayPalSettings settings) {
        return Events.read(notice);
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return Events.finding(notice.json()).map(Finding::references).orElse(List.of());
    }

    @Override
    public Optional<Checkouts<PayPalSettings>> checkouts() {
        return Optional.of(new PayPalCheckouts());
    }

    @Override
    public Optional<Inquiries<PayPalSettings>> inquiries() {
        return Optional.of(new PayPalInquiries());
    }

    @Override
    public Optional<Confirmations<PayPalSettings>> confirmations() {
        return Optional.of(new PayPalConfirmations());
    }

    @Override
    public Optional<Holds<PayPalSettings>> holds() {
        return Optional.of(new PayPalHolds());
    }

    @Override
    public Optional<Refunds<PayPalSettings>> refunds() {
        return Optional.of(new PayPalRefunds());
    }

    @Override
    public Optional<Simulator<PayPalSettings>> simulator() {
        return Optional.of(new PayPalSimulator());
    }

    @Override
    public List<Assumption> assumptions(PayPalSettings settings) {
        return PayPalAssumptions.ALL;
    }
}

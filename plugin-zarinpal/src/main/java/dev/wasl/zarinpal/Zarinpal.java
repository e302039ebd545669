package dev.wasl.zarinpal;

import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class Zarinpal implements Provider<ZarinpalSettings> {
    @Override
    public String id() {
        return "zarinpal";
    }

    @Override
    public ZarinpalSettings settings(Settings settings) {
        return ZarinpalSettings.read(settings);
    }

    @Override
    public List<Setting> describeSettings() {
        return ZarinpalSettings.DESCRIPTION;
    }

    @Override
    public boolean sendsNotices() {
        return false;
    }

    /** The merchant id is also the credential, so only its digest may be stored. */
    @Override
    public String identity(ZarinpalSettings settings) {
        return Signature.digestOf("SHA-256", settings.merchantId().reveal()).substring(0, 16);
    }

    @Override
    public Optional<Checkouts<ZarinpalSettings>> checkouts() {
        return Optional.of(new ZarinpalCheckouts());
    }

    @Override
    public Optional<Inquiries<ZarinpalSettings>> inquiries() {
        return Optional.of(new ZarinpalInquiries());
    }

    @Override
    public Optional<Confirmations<ZarinpalSettings>> confirmations() {
        return Optional.of(new ZarinpalConfirmations());
    }

    @Override
    public Optional<Refunds<ZarinpalSettings>> refunds() {
        return Optional.of(new ZarinpalRefunds());
    }

    @Override
    public List<Assumption> assumptions(ZarinpalSettings settings) {
        return List.of(
                shownBy(Step.CREDENTIALS, "The sandbox answers the check of a merchant id."),
                shownBy(Step.CONFIRM, "The sandbox leaves a paid checkout for Wasl to verify."),
                shownBy(Step.PARTIAL_REFUND, "A session is found by its receipt number, and shows what was refunded."),
                shownBy(Step.FULL_REFUND, "A second refund is allowed."));
    }

    @Override
    public Optional<Simulator<ZarinpalSettings>> simulator() {
        return Optional.of(new ZarinpalSimulator());
    }
}

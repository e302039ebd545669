package dev.wasl.paytabs;

import static dev.wasl.spi.Assumption.shownBy;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class PayTabs implements Provider<PayTabsSettings> {
    @Override
    public String id() {
        return "paytabs";
    }

    @Override
    public PayTabsSettings settings(Settings settings) {
        return PayTabsSettings.read(settings);
    }

    @Override
    public List<Setting> describeSettings() {
        return PayTabsSettings.DESCRIPTION;
    }

    @Override
    public String identity(PayTabsSettings settings) {
        return Long.toString(settings.profileId());
    }

    @Override
    public Signature signature(Notice notice) {
        return Signature.hmac(Callback.ALGORITHM, notice.body(), List.of(notice.header(Callback.HEADER)));
    }

    @Override
    public Reading read(Notice notice, PayTabsSettings settings) {
        return Callback.read(notice, settings);
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return List.of(notice.json().get("cart_id").text());
    }

    @Override
    public Optional<Checkouts<PayTabsSettings>> checkouts() {
        return Optional.of(new PayTabsCheckouts());
    }

    @Override
    public Optional<Inquiries<PayTabsSettings>> inquiries() {
        return Optional.of(new PayTabsInquiries());
    }

    @Override
    public Optional<Holds<PayTabsSettings>> holds() {
        return Optional.of(new PayTabsHolds());
    }

    @Override
    public Optional<SavedCards<PayTabsSettings>> savedCards() {
        return Optional.of(new PayTabsSavedCards());
    }

    @Override
    public Optional<Refunds<PayTabsSettings>> refunds() {
        return Optional.of(new PayTabsRefunds());
    }

    @Override
    public List<Assumption> assumptions(PayTabsSettings settings) {
        return List.of(
                shownBy(
                        Step.UNKNOWN_ORDER,
                        "A query for an unknown cart is answered with an empty list, code 113 or code 2."),
                shownBy(Step.CHECKOUT, "A query for an unpaid page shows no sale."),
                shownBy(Step.INQUIRY, "A test sale's tran_ref begins with TST."),
                shownBy(Step.NOTICE, "Callbacks arrive, and are signed as described."),
                shownBy(Step.FULL_REFUND, "A cart's list includes each of its refunds."),
                shownBy(
                        Step.CAPTURE,
                        "A capture and a void may reuse the cart id of their hold, whose list then includes them."));
    }

    @Override
    public Optional<Simulator<PayTabsSettings>> simulator() {
        return Optional.of(new PayTabsSimulator());
    }
}

package dev.wasl.paymob;

import dev.wasl.spi.Assumption;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

public final class Paymob implements Provider<PaymobSettings> {
    /** By host and API key. Settings are read anew at each reload, and what was learned holds while the key does. */
    private final Map<String, Owners> owners = new ConcurrentHashMap<>();

    @Override
    public String id() {
        return "paymob";
    }

    @Override
    public PaymobSettings settings(Settings settings) {
        return PaymobSettings.read(settings, owners);
    }

    @Override
    public List<Setting> describeSettings() {
        return List.of(
                Setting.choice(
                                "region",
                                Region.keys(),
                                "It chooses the host and the currency: EGP, SAR, AED or OMR. It cannot change later.")
                        .withDefault(Region.EGYPT.key()),
                Setting.of(
                        "secret_key",
                        Setting.Kind.SECRET,
                        "In the dashboard's account settings; it starts like egy_sk_test_. Checkouts and refunds need it."),
                Setting.of(
                        "public_key",
                        Setting.Kind.TEXT,
                        "On the same page; it starts like egy_pk_test_. It is part of the checkout's address."),
                Setting.of("api_key", Setting.Kind.SECRET, "On the same page. Inquiries and reports need it."),
                Setting.of("hmac_secret", Setting.Kind.SIGNING_SECRETS, "On the same page. It verifies callbacks."),
                Setting.of(
                        "integrations",
                        Setting.Kind.SECTION,
                        "Your name for each method, with its id from Developers, Payment Integrations. They tell this account's money from other money."),
                Setting.of(
                                "auth_integration",
                                Setting.Kind.NUMBER,
                                "The id of an Auth integration, which Paymob adds on request. Holds need it.")
                        .optional(),
                Setting.of(
                                "moto_integration",
                                Setting.Kind.NUMBER,
                                "The id of a MOTO integration, which Paymob adds on request. Saved cards need it.")
                        .optional(),
                Setting.of(
                                "owner",
                                Setting.Kind.NUMBER,
                                "The obj.owner of any transaction callback. Wasl learns it; set it to have callbacks trusted from the moment a host starts.")
                        .optional());
    }

    @Override
    public Signature signature(Notice notice) {
        return Callback.of(notice).signature();
    }

    @Override
    public Reading read(Notice notice, PaymobSettings settings) {
        return PaymobNotices.read(notice, settings);
    }

    @Override
    public List<String> claimedReferences(Notice notice) {
        return Callback.of(notice).values("order.id").toList();
    }

    @Override
    public String identity(PaymobSettings settings) {
        return settings.region().key();
    }

    @Override
    public Set<String> scopes(PaymobSettings settings) {
        return Set.copyOf(settings.integrationIds());
    }

    @Override
    public Optional<String> scopeOf(Notice notice) {
        return Callback.of(notice).values("integration_id").findFirst();
    }

    @Override
    public Optional<Checkouts<PaymobSettings>> checkouts() {
        return Optional.of(new PaymobCheckouts());
    }

    @Override
    public Optional<Inquiries<PaymobSettings>> inquiries() {
        return Optional.of(new PaymobInquiries());
    }

    @Override
    public Optional<Holds<PaymobSettings>> holds() {
        return Optional.of(new PaymobHolds());
    }

    @Override
    public Optional<SavedCards<PaymobSettings>> savedCards() {
        return Optional.of(new PaymobSavedCards());
    }

    @Override
    public Optional<Refunds<PaymobSettings>> refunds() {
        return Optional.of(new PaymobRefunds());
    }

    @Override
    public Optional<Reports<PaymobSettings>> reports() {
        return Optional.of(new PaymobReports());
    }

    @Override
    public Optional<Simulator<PaymobSettings>> simulator() {
        return Optional.of(new PaymobSimulator());
    }

    @Override
    public List<Assumption> assumptions(PaymobSettings settings) {
        return PaymobAssumptions.ALL;
    }
}

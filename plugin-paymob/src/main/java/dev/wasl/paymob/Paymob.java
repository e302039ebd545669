package dev.wasl.paymob;

import dev.wasl.spi.Provider;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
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
        return Set.copyOf(settings.integrations().values());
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
}

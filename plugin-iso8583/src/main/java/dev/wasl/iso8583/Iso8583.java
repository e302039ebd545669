package dev.wasl.iso8583;

import dev.wasl.spi.Provider;
import dev.wasl.spi.Setting;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Connector;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reversals;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.simulator.Simulator;
import java.util.List;
import java.util.Optional;

public final class Iso8583 implements Provider<Iso8583Settings> {
    @Override
    public String id() {
        return "iso8583";
    }

    @Override
    public Iso8583Settings settings(Settings settings) {
        return Iso8583Settings.read(settings);
    }

    @Override
    public List<Setting> describeSettings() {
        return Iso8583Settings.DESCRIPTION;
    }

    /** A reversal finds its original only under the same terminal. */
    @Override
    public String identity(Iso8583Settings settings) {
        Iso8583Settings.Terminal terminal = settings.terminal();
        return terminal.acquirer() + "/" + terminal.merchant() + "/" + terminal.id();
    }

    @Override
    public boolean sendsNotices() {
        return false;
    }

    /** The link limits how many requests are unanswered instead. */
    @Override
    public int callsPerSecond(Iso8583Settings settings) {
        return 0;
    }

    @Override
    public Optional<Connector<Iso8583Settings>> connector() {
        return Optional.of(new Iso8583Connector());
    }

    @Override
    public Optional<SavedCards<Iso8583Settings>> savedCards() {
        return Optional.of(new Iso8583Charges());
    }

    @Override
    public Optional<Holds<Iso8583Settings>> holds() {
        return Optional.of(new Iso8583Holds());
    }

    @Override
    public Optional<Refunds<Iso8583Settings>> refunds() {
        return Optional.of(new Iso8583Refunds());
    }

    @Override
    public Optional<Reversals<Iso8583Settings>> reversals() {
        return Optional.of(new Iso8583Reversals());
    }

    @Override
    public Optional<Simulator<Iso8583Settings>> simulator() {
        return Optional.of(new SimulatedBank());
    }
}

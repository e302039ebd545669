package dev.wasl.bench.scenario;

import dev.wasl.bench.faults.FaultRun;
import dev.wasl.bench.lab.Lab;
import java.util.Locale;

public enum Scenario {
    PAYMENTS(WholePayments::run),
    HOSTS(WholePayments::scaleOut),
    FAIRNESS(WholePayments::fairness),
    NOTICES(NoticeRate::run),
    GATEWAYS(Variety::gateways),
    MERCHANTS(Variety::merchants),
    TENANTS(Tenants::run),
    STORED(Variety::stored),
    BYTES(StoredBytes::run),
    DELIVERIES(DeliveryRate::run),
    FLOOD(Flood::run),
    CHECKOUTS(SlowGateway::run),
    BANK(SlowBank::run),
    WALLET(WalletBalance::run),
    INTERFACES(Interfaces::run),
    FAULTS(FaultRun::run),
    STATEMENTS(Statements::run),
    CONSOLE(ConsolePages::run),
    REPORTS(Reports::run),
    SEED(Seeding::run);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    private final Lab.Experiment experiment;

    Scenario(Lab.Experiment experiment) {
        this.experiment = experiment;
    }

    public void runIn(Lab lab) {
        lab.run(toString(), experiment);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

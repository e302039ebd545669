package dev.wasl.zarinpal;

import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.testkit.Conformance;
import java.util.Map;
import java.util.Set;

class ZarinpalConformanceTest extends Conformance<ZarinpalSettings> {
    @Override
    protected Provider<ZarinpalSettings> provider() {
        return new Zarinpal();
    }

    @Override
    protected Map<String, Object> settings() {
        return Fixtures.WITH_REFUNDS;
    }

    @Override
    protected boolean findsCheckoutsByReference() {
        return false;
    }

    @Override
    protected Set<Confirmations.Status> confirmationResults() {
        return Set.of(Confirmations.Status.CHARGED, Confirmations.Status.DECLINED, Confirmations.Status.APPROVAL_LOST);
    }

    @Override
    protected Checkouts.Purchase purchase() {
        return Fixtures.purchase(Fixtures.PRICE);
    }
}

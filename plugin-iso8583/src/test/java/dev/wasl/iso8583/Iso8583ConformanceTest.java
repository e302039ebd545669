package dev.wasl.iso8583;

import dev.wasl.spi.Provider;
import dev.wasl.testkit.Conformance;
import java.util.Map;

class Iso8583ConformanceTest extends Conformance<Iso8583Settings> {
    @Override
    protected Provider<Iso8583Settings> provider() {
        return new Iso8583();
    }

    @Override
    protected Map<String, Object> settings() {
        return Fixtures.section("mac", "retail8", "mac_key", Fixtures.MAC_KEY);
    }
}

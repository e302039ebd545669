package dev.wasl.server.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.server.config.Network;
import dev.wasl.spi.InvalidField;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** It only classifies addresses, and opens no connection. */
class AddressGuardTest {
    private final AddressGuard guard = new AddressGuard(List.of());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.0.0.0",
                "127.0.0.1",
                "127.255.255.254",
                "10.1.2.3",
                "172.16.0.1",
                "172.31.255.255",
                "192.168.1.1",
                "169.254.0.1",
                "100.64.0.1",
                "198.18.0.1",
                "224.0.0.1",
                "255.255.255.255",
                "::",
                "::1",
                "::ffff:127.0.0.1",
                "::10.0.0.1",
                "fe80::1",
                "fc00::1",
                "fd12::1",
                "fec0::1",
                "ff02::1",
                "64:ff9b::10.0.0.1",
                "2002:7f00:1::",
                "2001::1"
            })
    void anAddressThatIsNotPublicIsRefused(String address) {
        assertThat(permits(guard, address)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "11.0.0.1",
                "172.15.255.255",
                "172.32.0.0",
                "100.128.0.0",
                "223.255.255.255",
                "2600::1",
                "64:ff9b::11.0.0.1"
            })
    void aPublicOneIsPermitted(String address) {
        assertThat(permits(guard, address)).isTrue();
    }

    @Test
    void aListedRangeIsPermittedAndNoOther() {
        guard.allow(List.of(Network.of("10.1.0.0/16")));

        assertThat(permits(guard, "10.1.2.3")).isTrue();
        assertThat(permits(guard, "10.2.0.0")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "127.0.0.1",
                "localhost",
                "LOCALHOST.",
                "app.localhost",
                "127.1",
                "2130706433",
                "0x7f000001",
                "[::1]",
                "[::ffff:7f00:1]",
                "127.0.0.1:99999"
            })
    void loopbackIsRefusedHoweverItIsSpelt(String host) {
        assertThatThrownBy(() -> guard.requireAllowedUrl("url", "http://" + host + "/wasl"))
                .isInstanceOf(InvalidField.class);
    }

    private static boolean permits(AddressGuard guard, String literal) {
        return guard.permits(Network.literal(literal).orElseThrow());
    }
}

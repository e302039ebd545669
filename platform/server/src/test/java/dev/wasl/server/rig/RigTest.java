package dev.wasl.server.rig;

import dev.wasl.spi.call.Http;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A class's tests share one rig and one merchant. When they are over, all that they did must replay. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RigTest {
    protected Rig rig;
    protected Shop shop;

    @BeforeAll
    final void startRig() {
        rig = new Rig();
        shop = rig.addShop();
    }

    @AfterEach
    final void mendGateways() {
        Rig.providers().forEach(provider -> shop.gateway(provider.id()).behave());
        shop.endpointAnswers(request -> Http.Response.json(200, Map.of()));
    }

    @AfterAll
    final void verifyAndStop() {
        try (Rig done = rig) {
            done.assertVerifies();
        }
    }
}

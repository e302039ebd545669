package dev.wasl.server.host;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.merchants.Registration;
import dev.wasl.core.merchants.Registrations;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One ledger account holds the money of one account at the gateway, whatever keys it is given. */
class AccountIdentityTest {
    private static final String OTHER_ACCOUNTS_KEY = "sk_test_another";
    private static Rig rig;

    private final Shop shop = rig.addShop();
    private final FakeGateway<?> stripe = shop.gateway("stripe");
    private final String ownKey = stripe.section().get("secret_key").toString();

    @BeforeAll
    static void start() {
        rig = new Rig();
    }

    @BeforeEach
    void knowTwoAccounts() {
        stripe.intercept(this::takeAnyKey);
    }

    @AfterAll
    static void verifyAndStop() {
        try (Rig done = rig) {
            done.assertVerifies();
        }
    }

    @Test
    void anotherAccountsKeysBookAndSendNothingEvenAfterARestart() {
        String refunded = shop.paid("stripe");
        String payment = shop.create("stripe");
        Notice paid = shop.attempt(payment, SUCCEEDED).get(0);
        int before = stripe.requests().size();

        useKey(OTHER_ACCOUNTS_KEY);
        shop.refund(refunded, 300L).expect(202);
        for (int round = 0; round < 2; round++) {
            rig.pass(Duration.ofMinutes(10));
            assertThat(post(paid)).isEqualTo(503);
            assertThat(shop.post("/v1/payments", Shop.request("stripe")).status())
                    .isEqualTo(503);
            rig.stop(rig.host());
            rig.addHost();
        }

        assertThat(stripe.requests().stream().skip(before)).allMatch(AccountIdentityTest::asksWho);
        assertThat(shop.status(payment)).isEqualTo("pending");
        assertThat(shop.list("/v1/cases"))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("configuration");

        useKey(ownKey);
        assertThat(post(paid)).isEqualTo(200);
        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(stripe.requests()).filteredOn(FakeGateway::isRefund).hasSize(1);
    }

    @Test
    void aRotatedKeyWaitsOnlyUntilTheGatewayHasConfirmedIt() {
        Notice paid = shop.attempt(shop.create("stripe"), SUCCEEDED).get(0);
        stripe.intercept((request, gateway) -> Http.Response.json(500, Map.of()));

        useKey(ownKey + "_2");
        assertThat(post(paid)).isEqualTo(503);
        String waiting = shop.create("stripe");
        assertThat(shop.payment(waiting).get("action").isNull()).isTrue();

        stripe.intercept(this::takeAnyKey);
        rig.clock().advance(Duration.ofSeconds(1));
        rig.host().reload();
        rig.settle();

        assertThat(post(paid)).isEqualTo(200);
        assertThat(shop.payment(waiting).get("action").isNull()).isFalse();
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void whereTheOldKeysNamedNoAccountTheNewOnesMustSeeItsCharges() {
        stripe.intercept(
                (request, gateway) -> asksWho(request) ? Http.Response.json(500, Map.of()) : gateway.send(request));
        shop.paid("stripe");
        Notice paid = shop.attempt(shop.create("stripe"), SUCCEEDED).get(0);
        stripe.intercept(this::takeAnyKey);

        useKey(OTHER_ACCOUNTS_KEY);
        assertThat(post(paid)).isEqualTo(503);

        useKey(ownKey + "_2");
        assertThat(post(paid)).isEqualTo(200);
    }

    @Test
    void anAccountThatWasUsedBeforeIdsWereKeptLearnsItsOwnAtStart() {
        Notice paid = shop.attempt(shop.create("stripe"), SUCCEEDED).get(0);
        rig.stop(rig.host());
        TestDatabase.query(
                rig.database(),
                "update wasl.accounts set gateway_id = null, keys_fingerprint = null where merchant = '" + shop.id()
                        + "' returning id");
        rig.addHost();
        assertThat(post(paid)).isEqualTo(200);

        useKey(OTHER_ACCOUNTS_KEY);
        assertThat(post(paid)).isEqualTo(503);
    }

    @Test
    void ofTwoHostsThatDisagreeTheFirstToUseTheAccountIsRight() {
        Registration first = onAnotherHost(false, "fawry", "one");
        List<Registration> others = List.of(onAnotherHost(false, "fawry", "two"), onAnotherHost(true, "kashier", ""));

        first.admitPayment();

        others.forEach(other -> assertThatThrownBy(other::admitNotice).isInstanceOf(Rejection.class));
        onAnotherHost(false, "fawry", "one").admitNotice();
    }

    private static Registration onAnotherHost(boolean live, String provider, String identity) {
        Registrations registrations = new Registrations(rig.core().database());
        Registration.Claim claim = new Registration.Claim("disputed", live, provider, false, identity, null);
        return registrations.register(claim, registrations.pins(), List.of());
    }

    /** The other account's key sees nothing of this account. Every other key is this account's. */
    private Http.Response takeAnyKey(Http.Request request, Http gateway) {
        if (!request.headers().get("authorization").endsWith(OTHER_ACCOUNTS_KEY)) {
            return gateway.send(request.header("authorization", "Bearer " + ownKey));
        }
        return asksWho(request)
                ? Http.Response.json(200, Map.of("object", "account", "id", "acct_another"))
                : Http.Response.json(404, Map.of("error", Map.of("code", "resource_missing")));
    }

    private void useKey(String key) {
        rig.reconfigure(config -> rig.sectionOf(shop, "providers", "stripe").put("secret_key", key));
        rig.settle();
        rig.host().reload();
    }

    private int post(Notice notice) {
        int status = rig.post(rig.host(), "stripe/" + shop.id(), shop.signedByStripe(new String(notice.body(), UTF_8)))
                .status();
        rig.settle();
        return status;
    }

    private static boolean asksWho(Http.Request request) {
        return request.url().getPath().equals("/v1/account");
    }
}

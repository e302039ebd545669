package dev.wasl.server.cli;

import static dev.wasl.server.cli.Run.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest extends RigTest {
    @TempDir
    Path folder;

    @Test
    void goodAccountsPassAndTheirWebhookUrlsArePrinted() throws IOException {
        Map<String, Object> providers = new HashMap<>();
        Rig.providerIds()
                .forEach(provider ->
                        providers.put(provider, shop.gateway(provider).section()));

        Run run = check(providers);

        assertThat(run.exit()).as(run.out()).isZero();
        for (String provider : Rig.providerIds()) {
            assertThat(run.out())
                    .contains(
                            "acme/" + provider + ": the gateway accepts the credentials",
                            "https://pay.example.com/webhooks/" + provider + "\n");
        }
    }

    @Test
    void aWrongKeyIsAFaultThatOnlyACallFindsAndItIsNeverPrinted() throws IOException {
        FakeGateway<?> gateway = shop.gateway("stripe");
        Map<String, Object> stripe = new HashMap<>(gateway.section());
        stripe.put("secret_key", "sk_test_not_the_right_one");
        gateway.intercept((request, real) -> Http.Response.json(
                401,
                Map.of("error", Map.of("message", "Bad " + request.headers().get("authorization")))));
        int calls = gateway.requests().size();

        assertThat(check(Map.of("stripe", stripe), "--offline").exit()).isZero();
        assertThat(gateway.requests()).hasSize(calls);

        Run run = check(Map.of("stripe", stripe));
        gateway.behave();
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).containsPattern("FAULT +acme/stripe: the gateway refuses the credentials");
        assertThat(run.toString()).doesNotContain("not_the_right_one");
    }

    @Test
    void aGatewayThatDoesNotAnswerIsAFault() throws IOException {
        shop.gateway("fawry").intercept(FakeGateway.LOSING_ANSWERS);
        Run run = check(Map.of("fawry", shop.gateway("fawry").section()));
        shop.gateway("fawry").behave();

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("acme/fawry: the credentials could not be checked");
    }

    @Test
    void aWrongAddressSaysNothingOfTheCredentials() throws IOException {
        shop.gateway("stripe").intercept((request, real) -> Http.Response.json(404, Map.of()));
        Run run = check(Map.of("stripe", shop.gateway("stripe").section()));
        shop.gateway("stripe").behave();

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("acme/stripe: the credentials could not be checked");
    }

    @Test
    void aMissingOrRefusedPluginIsAFault() throws IOException {
        Files.writeString(folder.resolve("junk.jar"), "junk");

        Run run = check(Map.of("strpe", Map.of("simulate", true)), "--offline");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out())
                .contains(
                        "junk.jar is not a whole jar",
                        "acme.providers.strpe is not served: there is no such plugin",
                        "2 faults.");
    }

    @Test
    void aBadSettingIsNamed() throws IOException {
        Run run = check(Map.of("stripe", Map.of("simulate", true, "colour", "red")), "--offline");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("line 1", "stripe.colour is not a setting of stripe");
    }

    @Test
    void whatOnlyTheDatabaseOrTheGatewayKnowsIsNamed() throws IOException {
        shop.create("fawry");
        shop.create("stripe");
        Map<String, Object> fawry = new HashMap<>(shop.gateway("fawry").section());
        fawry.put("merchant_code", "another");
        Map<String, Object> stripe = new HashMap<>(shop.gateway("stripe").section());
        stripe.put("secret_key", "sk_test_another");
        Path file = Files.write(
                folder.resolve("wasl.yaml"),
                Json.write(Map.of(
                        "database", Rig.section(rig.database()),
                        "merchants",
                                Map.of(
                                        shop.id(),
                                        Map.of(
                                                "mode",
                                                "test",
                                                "providers",
                                                Map.of("fawry", fawry, "stripe", stripe))))));

        shop.gateway("stripe")
                .intercept((request, real) -> request.url().getPath().equals("/v1/account")
                        ? Http.Response.json(200, Map.of("object", "account", "id", "acct_another"))
                        : real.send(request.header(
                                "authorization",
                                "Bearer " + shop.gateway("stripe").section().get("secret_key"))));
        Run run = run("check", "--config", file.toString());
        shop.gateway("stripe").behave();

        assertThat(run.out())
                .contains("fawry was the account", "stripe: it has the keys of the account acct_", "2 faults.");
    }

    @Test
    void manyMerchantsGiveASummaryAndTheFaultsAndOneCanBeChosen() throws IOException {
        Map<String, Object> merchants = new HashMap<>();
        for (int i = 0; i <= CheckReport.MAX_LISTED; i++) {
            merchants.put(
                    "m" + i,
                    Map.of("mode", "test", "providers", Map.of(i == 3 ? "strpe" : "stripe", Map.of("simulate", true))));
        }
        String file = Files.write(folder.resolve("wasl.yaml"), Json.write(Map.of("merchants", merchants)))
                .toString();

        assertThat(run("check", "--config", file).out())
                .contains("10 accounts of 11 merchants", "m3.providers.strpe", "1 fault.")
                .doesNotContain("m4");
        Run one = run("check", "--config", file, "--merchant", "m4");
        assertThat(one.exit()).isZero();
        assertThat(one.out())
                .contains("m4/stripe: simulated", "/webhooks/stripe/m4")
                .doesNotContain("m3");

        JsonNode report = jsonOf(run("check", "--config", file, "--json"));
        assertThat(report.get("ok").asBoolean()).isFalse();
        assertThat(report.get("accounts")).hasSize(10);
        assertThat(report.get("faults").findValuesAsText("merchant")).containsExactly("m3");
        Run unknown = run("check", "--config", file, "--json", "--merchant", "m99");
        assertThat(unknown.exit()).isEqualTo(1);
        assertThat(jsonOf(unknown).at("/faults/0/message").asText()).isEqualTo("no merchant m99 was found");
    }

    @Test
    void aStoredMerchantIsCheckedAndOnlyAtAnAllowedAddress() throws IOException {
        try (Rig own = new Rig()) {
            Shop clinic = new PartnerApp(own, own.addPartner("platform")).onboard("stripe");
            own.settle();
            String[] check = {"check", "--config", own.configFile().toString(), "--merchant", clinic.id(), "--json"};
            JsonNode account = jsonOf(run(check)).at("/accounts/0");
            assertThat(account.at("/credentials/result").asText()).isEqualTo("ok");
            assertThat(account.get("webhook_url").asText()).endsWith("/webhooks/stripe");

            own.reconfigure(config -> config.remove("allow_private_urls"));
            int calls = clinic.gateway("stripe").requests().size();
            assertThat(run(check).exit()).isEqualTo(1);
            assertThat(clinic.gateway("stripe").requests()).hasSize(calls);

            own.stop(own.host());
            own.reconfigure(config -> config.remove("secrets_key"));
            assertThat(jsonOf(run(check)).at("/faults/0/message").asText()).contains("secrets_key");
        }
    }

    private static JsonNode jsonOf(Run run) {
        return Reply.parse(run.out().getBytes(UTF_8));
    }

    @Test
    void theStarterFilePassesWithoutADatabase() {
        String file = folder.resolve("wasl.yaml").toString();
        run("init", "--config", file);

        Run run = run("check", "--config", file);

        assertThat(run.out()).contains("shop/stripe: simulated");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    private Run check(Map<String, Object> providers, String... options) throws IOException {
        Path file = Files.write(
                folder.resolve("wasl.yaml"),
                Json.write(Map.of(
                        "public_url", "https://pay.example.com",
                        "plugin_dirs", List.of("."),
                        "merchants", Map.of("acme", Map.of("mode", "test", "providers", providers)))));
        return run(Stream.concat(Stream.of("check", "--config", file.toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}

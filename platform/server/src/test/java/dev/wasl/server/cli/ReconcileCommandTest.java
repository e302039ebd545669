package dev.wasl.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReconcileCommandTest {
    private static Rig rig;
    private static Shop shop;
    private static String charge;
    private static String day;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        rig = new Rig();
        shop = rig.addShop();
        charge = shop.payment(shop.paid("stripe"))
                .at("/charges/0/transaction_id")
                .asText();
        day = LocalDate.ofInstant(rig.clock().instant(), ZoneId.of("Africa/Cairo"))
                .toString();
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void exitsWithZeroOneOrTwo() throws IOException {
        rig.reconfigure(whole -> rig.sectionOf(shop, "providers", "stripe")
                .put(
                        "statement",
                        Map.of(
                                "columns",
                                Map.of("amount", "Gross"),
                                "types",
                                Map.of("charge", "Sale"),
                                "currency",
                                "EGP")));

        assertThat(reconcile(shop, "stripe", "--json"))
                .isEqualTo(
                        "0 {\"matched\":1,\"differences\":[],\"fees_booked\":1,\"fees\":[{\"currency\":\"EGP\",\"fees\":450,\"tax\":0}]}");
        assertThat(reconcile(shop, "stripe", "--json", "--file", file("150.01")))
                .isEqualTo("1 {\"matched\":0,\"differences\":[{\"kind\":\"amount\",\"transaction_id\":\"" + charge
                        + "\",\"ours\":15000,\"theirs\":15001}]}");
        assertThat(reconcile(shop, "stripe", "--file", file("lots")))
                .isEqualTo("2 wasl: --file cannot be read at row 2: amount \"lots\" is not a number");
        shop.gateway("paymob").intercept((request, gateway) -> Http.Response.json(503, Map.of()));
        assertThat(reconcile(shop, "paymob")).startsWith("2 wasl: could not compare");
    }

    @Test
    void aSimulatedGatewayIsAskedThroughTheServerThatHoldsIt() {
        Shop simulated = rig.addShop("providers", Map.of("stripe", Map.of("simulate", true)));
        simulated.post("/v1/test/payments/" + simulated.create("stripe") + "/pay", Map.of());
        // The command queues its run by the real time.
        rig.clock().advance(Duration.ofMinutes(10));
        rig.settle();

        assertThat(reconcile(simulated, "stripe")).startsWith("0 ").contains("1 matched");
    }

    private String file(String amount) throws IOException {
        return Files.writeString(
                        folder.resolve("s.csv"),
                        "transaction_id,type,gross,date\n" + charge + ",sale," + amount + "," + day)
                .toString();
    }

    /** The exit code, and what was printed. */
    private static String reconcile(Shop merchant, String provider, String... more) {
        StringWriter printed = new StringWriter();
        Stream<String> usual = Stream.of(
                "reconcile",
                "--config",
                rig.configFile().toString(),
                "--merchant",
                merchant.id(),
                "--provider",
                provider,
                "--date",
                day);
        int exit = Main.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed))
                .execute(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
        return exit + " " + printed.toString().strip();
    }
}

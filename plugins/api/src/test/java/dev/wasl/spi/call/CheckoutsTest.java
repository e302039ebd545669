package dev.wasl.spi.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts.Action;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckoutsTest {
    private static final URI PAGE = URI.create("https://Pay.example.com:8443/start?id=1");

    @Test
    void aFormAllowsItsOwnOriginAndKeepsItsFieldsInOrder() {
        Action.FormPost form =
                new Action.FormPost(PAGE, Map.of("z", "1"), List.of("https://*.example.net")).with(Map.of("a", "2"));

        assertThat(form.origins()).containsExactly("https://pay.example.com:8443", "https://*.example.net");
        assertThat(form.fields().keySet()).containsExactly("z", "a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*",
                "https:",
                "https://*",
                "https://*.com",
                "'unsafe-inline'",
                "data:",
                "https://a.example; script-src *",
                "https://a.example/path",
                "https://a.example\n"
            })
    void anOriginCannotWidenThePolicy(String origin) {
        assertThatThrownBy(() -> new Action.FormPost(PAGE, Map.of(), List.of(origin)))
                .isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> new Action.Widget(PAGE, null, Map.of(), null, List.of(origin)))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void anActionCannotCarryMarkupOrAScriptUrl() {
        Action.Widget widget = new Action.Widget(PAGE, null, Map.of("data-brands", "VISA"), "start()", List.of());

        assertThatThrownBy(() -> widget.with(Map.of("onclick", "x"))).isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> new Action.Widget(PAGE, null, Map.of(), "</SCRIPT>", List.of()))
                .isInstanceOf(Malformed.class);
        assertThatThrownBy(() -> new Action.Launch(URI.create("javascript:start()")))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void aCheckNamesTheFieldAndTheGateway() {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "order-1", Money.of(150, "USD"), new Checkouts.Customer(" Mona ", " ", null), " ", "card", "en");
        PurchaseCheck check = new PurchaseCheck("Acme", purchase);

        assertThat(check.currency(List.of("USD"))
                        .method(List.of("card"))
                        .amountBetween(150, 150)
                        .amountMultipleOf(50)
                        .name())
                .isEqualTo("Mona");
        assertThat(purchase.title(5)).isEqualTo("order");
        assertThatThrownBy(() -> check.currency(List.of("EGP", "SAR")))
                .hasMessage("currency must be one of EGP, SAR for Acme");
        assertThatThrownBy(() -> check.method(List.of())).hasMessage("method must be left out for Acme");
        assertThatThrownBy(() -> check.amountBetween(151, 200))
                .hasMessage("amount must be from 1.51 USD to 2.00 USD for Acme");
        assertThatThrownBy(() -> check.amountMultipleOf(100))
                .hasMessage("amount must be a multiple of 1.00 USD for Acme");
        assertThatThrownBy(check::email).hasMessage("customer.email is required by Acme");
    }
}

package dev.wasl.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Payment;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.support.Page;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest extends RigTest {
    @Test
    void partOfAnOrdersNameInAnyCase() {
        String first = shop.create("stripe", "order", "A-2537");
        String second = shop.create("stripe", "order", "INV/2026/000451");
        rig.addShop().create("stripe", "order", "A-2537");

        assertThat(List.of("2537", "a-2537", "A2537", "#a 2537", "٢٥٣٧"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).containsExactly(first));
        assertThat(List.of("000451", "inv-2026"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).containsExactly(second));
        assertThat(List.of("2573", "25", "%%%", "___", "'"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "أَحْمَد عبد الله, احمد عبدالله",
        "فاطمة مصطفى, مصطفي فاطمه",
        "José El-Sayed, elsayed JOSE",
        "Mona Adel Hassan, mona hassan",
        "علی کریمی, علي كريمي"
    })
    void aNameAsItIsSaid(String name, String typed) {
        String payment = shop.create("stripe", "customer", Map.of("name", name));

        assertThat(found(shop, typed, null)).containsExactly(payment);
        assertThat(found(shop, typed + " zzz", null)).isEmpty();
    }

    @Test
    void anErasedNameIsFoundNoMore() {
        String payment = shop.paid("stripe", "customer", Map.of("name", "Widad Karam"));

        shop.post("/v1/payments/" + payment + "/erase", Map.of()).expect(200);

        assertThat(found(shop, "widad", null)).isEmpty();
    }

    @Test
    void aLandlineOrACodeWithSpacesOrDashes() {
        String landline = shop.create("stripe", "customer", Map.of("phone", "02 2345-6789"));
        String kiosk = shop.create("fawry");
        String code = shop.payment(kiosk).at("/action/code").asText();

        assertThat(List.of("0223456789", "+20 2 2345 6789", "2345-6789", "(02) 23456789"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).containsExactly(landline));
        assertThat(found(shop, "03 2345 6789", null)).isEmpty();
        assertThat(found(shop, code.substring(0, 3) + "-" + code.substring(3, 6) + " " + code.substring(6), null))
                .containsExactly(kiosk);
    }

    @Test
    void aCardsLastDigitsWithTheAmount() {
        String payment = shop.paid("paymob", "amount", 145_050);
        shop.paid("paymob", "amount", 45_000);
        String card = shop.storedOrder(payment).order().charges().get(0).lastFour();

        assertThat(List.of(card + " 1450.50", "1,450.5 EGP ****" + card, card + " ١٤٥٠٫٥٠"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).containsExactly(payment));
        assertThat(List.of(card + " 145050", "9999 1450.50"))
                .allSatisfy(typed -> assertThat(found(shop, typed, null)).isEmpty());
    }

    @Test
    void aDisputesReference() {
        String payment = shop.paid("paymob");
        shop.post(
                        "/v1/payments/" + payment + "/disputes",
                        Map.of("reference", "CB-7781", "amount", 500, "status", "lost"))
                .expect(200);

        assertThat(found(shop, "cb 7781", null)).containsExactly(payment);
    }

    @Test
    void pagesLoseNoMatchAndAWholeNameIsNotBuried() {
        Shop own = rig.addShop();
        String exact = own.paid("stripe", "order", "batch");
        List<String> newestFirst = new ArrayList<>(List.of(exact));
        for (int i = 0; i < 9; i++) {
            newestFirst.add(
                    0,
                    i % 2 == 0
                            ? own.create("stripe", "order", "batch-" + i)
                            : own.create("stripe", "customer", Map.of("name", "Batchelor")));
        }

        assertThat(found(own, "batc", null)).isEqualTo(newestFirst);
        assertThat(found(own, "batc", Payment.Status.PAID)).containsExactly(exact);
        assertThat(found(own, "batch", null)).startsWith(exact);
    }

    /** Through all its pages, of two each. */
    private List<String> found(Shop merchant, String typed, Payment.Status status) {
        List<String> ids = new ArrayList<>();
        String after = null;
        do {
            var page = rig.core()
                    .paymentSearch()
                    .find(
                            merchant.id(),
                            new PaymentSearch.Criteria(
                                    typed, status, null, null, null, PaymentQueries.By.CREATED, false),
                            new Page.Request(after, 2));
            page.data().forEachRemaining(payment -> ids.add(payment.id()));
            after = page.next();
        } while (after != null);
        return ids;
    }
}

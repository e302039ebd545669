package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedCardChecksTest {
    enum Fault {
        NONE,
        STORES_CARD_NUMBERS,
        STORES_THE_TOKEN,
        RETRIES_UNDER_A_NEW_REFERENCE,
        CALLS_SILENCE_A_REFUSAL,
        CLAIMS_A_RESEND_WINDOW,
        CALLS_ANY_OTHER_STATUS_A_DECLINE,
        ALWAYS_SAYS_TO_TRY_AGAIN
    }

    @Test
    void aSoundPluginPasses() {
        assertThat(failures(Fault.NONE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        STORES_CARD_NUMBERS              | a card number is not taken for a token                               | would be stored
        STORES_THE_TOKEN                 | a saved card's charge has one id and amount on every path            | tokens and credentials
        RETRIES_UNDER_A_NEW_REFERENCE    | a saved card's charge whose reply is lost is unknown, and made once  | what the gateway took
        CALLS_SILENCE_A_REFUSAL          | a saved card's charge whose reply is lost is unknown, and made once  | must be unknown
        CLAIMS_A_RESEND_WINDOW           | a saved card's charge whose reply is lost is unknown, and made once  | to be done
        CALLS_ANY_OTHER_STATUS_A_DECLINE | a saved card's charge with an unclear status is not declined         | must be unknown
        ALWAYS_SAYS_TO_TRY_AGAIN         | a decline that means DO_NOT_TRY_AGAIN says so on every path          | the decline's advice
        """)
    void aFaultyPluginIsCaughtWithTheCause(Fault fault, String check, String cause) {
        assertThat(failures(fault))
                .hasEntrySatisfying(check, failure -> assertThat(failure).hasMessageContaining(cause));
    }

    private static Map<String, Throwable> failures(Fault fault) {
        Checkouts.Purchase purchase = new Checkouts.Purchase(
                "A-1", Money.of(15_025, "EGP"), new Checkouts.Customer(null, null, null), null, null, "en");
        Map<String, Throwable> failures = new HashMap<>();
        new SavedCardChecks<>(
                        new Gateway(fault), purchase, Set.of(Fact.Advice.TRY_AGAIN_LATER, Fact.Advice.DO_NOT_TRY_AGAIN))
                .all()
                .forEach(check -> failures.compute(
                        check.getDisplayName(), (name, none) -> catchThrowable(check.getExecutable()::execute)));
        return failures;
    }

    /** It has imported tokens and inquiries, and nothing else. */
    private record Gateway(Fault fault) implements Provider<String>, SavedCards<String>, Inquiries<String> {
        @Override
        public String id() {
            return "vault";
        }

        @Override
        public String settings(Settings settings) {
            return settings.baseUrl(TestAccount.BASE_URL);
        }

        @Override
        public Optional<SavedCards<String>> savedCards() {
            return Optional.of(this);
        }

        @Override
        public Optional<Inquiries<String>> inquiries() {
            return Optional.of(this);
        }

        @Override
        public void checkToken(String url, Secret token) {
            if (fault != Fault.STORES_CARD_NUMBERS && token.reveal().matches("[\\d-]+")) {
                throw new InvalidField("token", "is a card number");
            }
        }

        @Override
        public void check(String url, Checkouts.Purchase purchase) {}

        @Override
        public Outcome<Answer> charge(Account<String> account, SavedCards.Request request) {
            Outcome<Answer> outcome = Outcomes.caught(() -> post(account, request.reference(), request));
            if (outcome instanceof Outcome.Unknown && fault == Fault.RETRIES_UNDER_A_NEW_REFERENCE) {
                post(account, request.reference() + "-2", request);
            }
            return outcome instanceof Outcome.Unknown && fault == Fault.CALLS_SILENCE_A_REFUSAL
                    ? new Outcome.Refused<>("no answer")
                    : outcome;
        }

        private Outcome<Answer> post(Account<String> account, String reference, SavedCards.Request request) {
            return Client.of(account, account.settings())
                    .post(
                            "/charges/" + reference,
                            Map.of("amount", request.purchase().amount().minor()))
                    .map(this::answer);
        }

        @Override
        public Duration resendWindow() {
            return Duration.ofHours(fault == Fault.CLAIMS_A_RESEND_WINDOW ? 1 : 0);
        }

        @Override
        public Outcome<Answer> ask(Account<String> account, Question question) {
            return Client.of(account, account.settings())
                    .get("/charges/" + question.checkout().reference())
                    .map(this::answer);
        }

        @Override
        public Outcome<?> checkCredentials(Account<String> account) {
            return new Outcome.Done<>(true);
        }

        private Answer answer(Json charge) {
            String id = charge.get("id").text();
            boolean stop = charge.get("stolen").is("true") && fault != Fault.ALWAYS_SAYS_TO_TRY_AGAIN;
            List<Fact> facts = List.of();
            if (charge.get("status").is("succeeded")) {
                facts = List.of(
                        new Fact.Charged(id, Money.of(charge.get("amount").integer(), "EGP")));
            } else if (charge.get("status").is("declined") || fault == Fault.CALLS_ANY_OTHER_STATUS_A_DECLINE) {
                facts = List.of(new Fact.FinalDecline(
                        id, stop ? Fact.Advice.DO_NOT_TRY_AGAIN : Fact.Advice.TRY_AGAIN_LATER, null));
            }
            return new Answer(
                    List.of(Finding.of(List.of(charge.get("reference").text()), facts)),
                    fault == Fault.STORES_THE_TOKEN ? charge.without() : charge.without("card"));
        }

        @Override
        public Optional<Simulator<String>> simulator() {
            return Optional.of(new Vault());
        }
    }

    private static final class Vault implements Simulator<String> {
        @Override
        public Map<String, Object> settings(String seed) {
            return Map.of();
        }

        @Override
        public Http.Response answer(String url, Till till, Http.Request request) {
            Router router = new Router(request);
            return router.on("GET /charges/{id}", id -> show(till.find(id)))
                    .on(
                            "POST /charges/{id}",
                            id -> show(till.cards()
                                    .charge(
                                            id,
                                            Money.of(router.json().get("amount").integer(), "EGP"),
                                            Map.of(),
                                            Set.of())))
                    .answer();
        }

        private static Http.Response show(Optional<Sale> found) {
            return found.map(sale -> Http.Response.json(
                            200,
                            Json.object(
                                    "id", sale.number(),
                                    "reference", sale.reference(),
                                    "amount", sale.amount().minor(),
                                    "status", sale.charge().isPresent() ? "succeeded" : "declined",
                                    "stolen", sale.cardDecline().equals(Optional.of(Fact.Advice.DO_NOT_TRY_AGAIN)),
                                    "card", CARD_TOKEN)))
                    .orElse(Http.Response.json(400, "the reference is unknown, or was used before"));
        }

        @Override
        public List<Notice> notices(String url, Sale sale, Transaction cause, Instant now) {
            return List.of();
        }

        @Override
        public String chargeId(Sale sale) {
            return Long.toString(sale.number());
        }
    }
}

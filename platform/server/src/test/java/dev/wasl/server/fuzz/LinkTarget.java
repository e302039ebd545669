package dev.wasl.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.database.Batcher;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.SavedCards;
import dev.wasl.testkit.ConnectedGateway;
import dev.wasl.testkit.TestAccount;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** An ISO 8583 link. An input's first byte chooses the dialect, and the bank sends the rest while a request waits. */
final class LinkTarget<S> implements Target {
    private static final List<String> PREFIXES = List.of("binary2", "binary2_inclusive", "binary4", "ascii4", "bcd2");

    private final Provider<S> provider;

    LinkTarget(Provider<S> provider) {
        this.provider = provider;
    }

    /** In each of several dialects, a request of the bank's own and the approval. */
    @Override
    public List<byte[]> seeds() {
        return IntStream.iterate(0, dialect -> dialect < 256, dialect -> dialect + 21)
                .mapToObj(dialect -> {
                    Waiting request = new Waiting(dialect);
                    request.finish();
                    ByteArrayOutputStream seed = new ByteArrayOutputStream();
                    seed.write(dialect);
                    seed.writeBytes(request.bank.sent().get(0));
                    seed.writeBytes(request.approval);
                    return seed.toByteArray();
                })
                .toList();
    }

    @Override
    public boolean take(byte[] input) {
        ByteArrayInputStream stream = new ByteArrayInputStream(input);
        Waiting request = new Waiting(stream.read() & 0xff);
        boolean framed = request.receive(stream);
        return request.finish() && framed;
    }

    /** A charge or a hold whose approval has been held back. */
    private final class Waiting {
        private final ConnectedGateway<S> bank;
        private final CompletableFuture<Outcome<Inquiries.Answer>> outcome;
        private byte[] approval;

        Waiting(int dialect) {
            Map<String, Object> settings = Json.object(
                    "charset", (dialect & 1) == 0 ? "ascii" : "ebcdic",
                    "digits", (dialect & 2) == 0 ? "text" : "bcd",
                    "bitmap", (dialect & 4) == 0 ? "binary" : "hex",
                    "length_prefix", PREFIXES.get(dialect % PREFIXES.size()));
            if ((dialect & 8) != 0) {
                settings.put("header", "6000010000");
            }
            // No mutation survives a MAC, so most dialects have none.
            if (dialect >= 224) {
                settings.putAll(Map.of("mac", "retail8", "mac_key", "0123456789ABCDEFFEDCBA9876543210"));
            }
            bank = new ConnectedGateway<>(provider, settings);
            Account<S> account = bank.account().with(bank.dispatch(null));
            bank.intercept((frame, gateway) -> {
                if (approval == null) {
                    approval = gateway.apply(frame);
                }
                return new byte[0];
            });
            Checkouts.Purchase purchase = new Checkouts.Purchase(
                            "A-1", Money.of(15_000, "EGP"), new Checkouts.Customer(null, null, null), null, null, "en")
                    .withHold((dialect & 16) != 0);
            outcome = provider.savedCards()
                    .orElseThrow()
                    .startCharge(
                            account,
                            new SavedCards.Request(
                                    "W1", purchase, bank.token(), null, URI.create(TestAccount.BASE_URL)));
        }

        /** False if the stream ends within a frame, or has a length that cannot be. */
        boolean receive(ByteArrayInputStream stream) {
            try {
                while (stream.available() > 0) {
                    bank.push(provider.connector().orElseThrow().readFrame(bank.settings(), stream));
                }
                return true;
            } catch (IOException | Http.NoAnswer endsTheConnection) {
                return false;
            }
        }

        /** Whatever came before, the request ends once its approval has come. */
        boolean finish() {
            bank.push(approval);
            assertThat(outcome).isDone();
            try {
                if (Batcher.await(outcome) instanceof Outcome.Done<Inquiries.Answer> done) {
                    Target.store(done.value().findings());
                    return true;
                }
                return false;
            } catch (Malformed unknown) {
                return false;
            }
        }
    }
}

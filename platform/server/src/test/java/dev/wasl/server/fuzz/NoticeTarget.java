package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.wasl.core.support.Hashes;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One plugin's reader of notices. An input is a line with the query, a line for each header, an empty line and the body. */
final class NoticeTarget<S> implements Target {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2027-01-01T00:00:00Z"), ZoneOffset.UTC);

    private final Provider<S> provider;
    private final Simulator<S> simulator;
    private final S settings;

    NoticeTarget(Provider<S> provider) {
        this.provider = provider;
        this.simulator = provider.simulator().orElseThrow();
        Map<String, Object> values = new HashMap<>(simulator.settings(Hashes.fingerprint("shop")));
        values.put("base_url", "http://127.0.0.1:9");
        this.settings = provider.settings(new Settings(values, false));
    }

    /** Reads it whatever its signature, as if the gateway had signed it. False if a step found it malformed. */
    @Override
    public boolean take(byte[] input) {
        String[] parts = new String(input, ISO_8859_1).split("\n\n", 2);
        String[] head = parts[0].split("\n", -1);
        Map<String, String> headers = new HashMap<>();
        Stream.of(head)
                .skip(1)
                .map(line -> line.split(":", 2))
                .forEach(field -> headers.put(field[0], field[field.length - 1]));
        Notice notice = new Notice(
                headers, head[0], parts.length == 2 ? parts[1].getBytes(ISO_8859_1) : new byte[0], CLOCK.instant());
        List<Runnable> steps = List.of(
                () -> verify(notice),
                () -> provider.claimedReferences(notice),
                () -> provider.scopeOf(notice),
                () -> Target.store(provider.read(notice, settings).findings()));
        boolean whole = true;
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (Malformed refused) {
                whole = false;
            }
        }
        return whole;
    }

    private void verify(Notice notice) {
        if (provider.verifier().isPresent()) {
            Till till = new Till(CLOCK, 1, "http://127.0.0.1:9/", (sale, cause) -> {});
            Account<S> account = new Account<>(settings, request -> simulator.answer(settings, till, request), CLOCK);
            provider.verifier().get().verify(account, notice);
        } else {
            provider.signature(notice).isMadeWith(new Secret("another secret"));
            provider.signature(notice).signedText();
        }
    }

    /** The notices of a decline, a payment, a refund and a dispute. */
    @Override
    public List<byte[]> seeds() {
        try (FakeGateway<S> gateway = new FakeGateway<>(provider, "shop", CLOCK)) {
            long sale = gateway.openForeign(Money.of(15_000, provider.id().equals("paypal") ? "USD" : "EGP"))
                    .sale()
                    .number();
            gateway.till().attempt(sale, Transaction.Status.FAILED);
            gateway.till().attempt(sale, Transaction.Status.SUCCEEDED);
            gateway.till().confirm(sale, "cf_1");
            gateway.till().refund(sale, 1_000, "re_1");
            gateway.till().dispute(sale, 1_000);
            return gateway.takeNotices().stream().map(NoticeTarget::encode).toList();
        }
    }

    private static byte[] encode(Notice notice) {
        StringBuilder text = new StringBuilder(notice.query());
        notice.headers()
                .forEach((name, value) ->
                        text.append('\n').append(name).append(':').append(value));
        return text.append("\n\n")
                .append(new String(notice.body(), ISO_8859_1))
                .toString()
                .getBytes(ISO_8859_1);
    }
}

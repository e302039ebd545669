package dev.wasl.server.certify;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.page.Assets;
import dev.wasl.server.simulation.SimulatedGateway;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.server.simulation.SimulatorRoutes;
import dev.wasl.server.web.Problems;
import dev.wasl.server.web.WebServer;
import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.Assumption.Verdict;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.SavedCards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run: it serves in the host's place, goes through the steps, judges the plugin's assumptions and writes the file. */
public record Certification(Options options, Terminal terminal, Clock clock) {
    /**
     * @param userTimeout how long to wait for the user to pay or decline
     * @param gatewayTimeout how long to wait for a notice, or for the gateway to show what it did
     * @param card a test token, for a plugin that makes no checkouts
     */
    public record Options(
            TestPurchase purchase,
            Duration userTimeout,
            Duration gatewayTimeout,
            Duration pollInterval,
            Path recording,
            SavedCards.@Nullable Card card) {}

    /**
     * Starts the server, and leaves it to the caller to close.
     *
     * @param guard limits where a stored account's calls may go
     * @return held only if every step that applies held, and no assumption differs
     */
    public <S> Verdict run(AccountSettings<S> account, WebServer web, PublicUrls urls, @Nullable AddressGuard guard)
            throws IOException {
        if (account.merchant().live()) {
            throw new IllegalArgumentException(account + " is live");
        }
        try (PooledHttp client = new PooledHttp(PooledHttp.GATEWAY_TIMEOUT, guard);
                Simulations simulations = new Simulations(clock, urls.base(), web.localUrl(), client)) {
            Optional<SimulatedGateway> simulated = account.configured().simulate()
                    ? Optional.of(simulations.play(
                            0,
                            account.merchant().id(),
                            account.configured().provider(),
                            account.provider(),
                            account.freshSettings()))
                    : Optional.empty();
            if (account.provider().connector().isPresent()
                    && account.provider().reversals().isPresent()) {
                return certifyLink(account, simulated, client);
            }
            Http http = simulated.isPresent() ? simulated.get() : client;
            Calls<S> calls = new Calls<>(account, http, clock);
            Inbox<S> inbox = new Inbox<>(account, http, clock);
            Session<S> session = new Session<>(account, calls, inbox, urls, options, terminal, clock);
            StandIn<S> standIn = new StandIn<>(account, inbox, clock);
            web.start(standIn, routes -> {
                Problems.addTo(routes);
                Assets.addTo(routes);
                standIn.addTo(routes);
                new SimulatorRoutes((merchant, provider) -> simulated, urls, (merchant, sale) -> Optional.empty())
                        .addTo(routes);
            });
            introduce(account, session);
            return certify(account, new Steps<>(account.provider(), session, calls), calls, urls);
        }
    }

    private <S> Verdict certifyLink(
            AccountSettings<S> account, Optional<SimulatedGateway> simulated, PooledHttp client) {
        LinkCertification link = new LinkCertification(options.purchase(), terminal, clock);
        SavedCards.Card card = options.card();
        if (simulated.isPresent()) {
            terminal.say(rehearsal(account));
            Secret token =
                    new Secret(account.provider().simulator().orElseThrow().cardToken());
            return link.run(
                    account, simulated.get(), requireNonNullElse(card, new SavedCards.Card(token, null, null, null)));
        } else if (card == null) {
            throw new ConfigError(
                    account + " charges tokens, so give one of the gateway's test tokens with --token and --expires");
        }
        terminal.say("Trying " + account + " with four test payments. Nothing is written to Wasl's database.");
        return link.run(account, client, card);
    }

    private static String rehearsal(AccountSettings<?> account) {
        return "Rehearsing " + account + " against the plugin's own simulator, which proves nothing about the gateway.";
    }

    private void introduce(AccountSettings<?> account, Session<?> session) {
        if (account.configured().simulate()) {
            terminal.say(rehearsal(account));
        } else {
            terminal.say("Trying " + account
                    + " with a few test checkouts. Use no real card. Nothing is written to Wasl's database.");
            if (account.provider().sendsNotices()) {
                terminal.say("Notices must reach " + session.noticeUrl()
                        + (session.noticeUrl().getScheme().equals("https")
                                ? ""
                                : ", and gateways need a public https address: see --public-url")
                        + ".");
            }
        }
        terminal.say("");
    }

    private <S> Verdict certify(AccountSettings<S> account, Steps<S> steps, Calls<S> calls, PublicUrls urls)
            throws IOException {
        Map<Step, Result> results = new EnumMap<>(Step.class);

        List<String> rows = new ArrayList<>();
        for (Step step : Step.values()) {
            Result result = steps.run(step);
            results.put(step, result);
            terminal.say(account.masker().excerpt(result.row(step)));
            // A step's detail may quote the gateway, so the file has only its verdict.
            rows.add(
                    new Result(result.verdict(), "", result.applies()).row(step).strip());
        }
        List<Result> all = new ArrayList<>(results.values());
        List<Assumption> assumptions = account.provider().assumptions(account.settings());
        terminal.say("");
        terminal.say(
                assumptions.isEmpty()
                        ? "The plugin names no further assumptions."
                        : "What the plugin assumes where the gateway's documents are silent:");
        for (Assumption assumption : assumptions) {
            Verdict ofStep = requireNonNull(results.get(assumption.step())).verdict();
            Result result = judge(assumption, ofStep, calls.exchangesOf(assumption.step()));
            all.add(result);
            rows.add(result.row(assumption.step()));
            terminal.say(account.masker().excerpt(result.row(assumption.step())));
        }
        Files.writeString(
                options.recording(),
                new RecordingFile(account, urls)
                        .write(
                                calls.all().stream()
                                        .filter(call -> !CardSteps.UNRECORDED.contains(call.step()))
                                        .toList(),
                                rows));
        terminal.say("");
        terminal.say(Result.tally(all));
        terminal.say("The traffic is in " + options.recording()
                + ", without secrets, tokens or personal details. Read it before you share it.");
        return Result.overall(all) == Verdict.DIFFERS ? Verdict.DIFFERS : Result.overall(results.values());
    }

    private static Result judge(Assumption assumption, Verdict ofStep, List<Assumption.Exchange> exchanges) {
        try {
            return new Result(assumption.judge().judge(ofStep, exchanges), assumption.statement(), true);
        } catch (Malformed e) {
            return Result.differs(assumption.statement() + " (" + e.getMessage() + ")");
        } catch (RuntimeException e) {
            return Result.notTried(assumption.statement() + " (the plugin failed with "
                    + e.getClass().getName() + ")");
        }
    }
}

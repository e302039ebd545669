package dev.wasl.server.console.settings;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.WayAccount;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.Choices;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.onboarding.MerchantProfiles;
import dev.wasl.server.web.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways of paying on the checkout page, and the accounts behind each. */
public record WayPages(MerchantProfiles profiles) {
    /**
     * One way, as the form shows it.
     *
     * @param numbers by account, perhaps with its method: its share or its place in line, or empty if it is not used
     */
    public record Way(String name, boolean byShare, Map<String, String> numbers) {
        public String input(String part) {
            return "way." + name + "." + part;
        }
    }

    public void addTo(SettingsRouter router) {
        router.form(
                "/ways", request -> request.render("settings/ways", "ways", waysOf(request.merchant())), this::save);
    }

    /** Those in use first, then all that the accounts could also offer. */
    private static List<Way> waysOf(Merchant merchant) {
        Map<String, List<WayAccount>> offered = Choices.offeredWays(merchant, List.of());
        Map<String, List<WayAccount>> inUse = merchant.ways().isEmpty() ? offered : merchant.ways();
        return Stream.concat(inUse.keySet().stream(), offered.keySet().stream())
                .distinct()
                .map(name -> way(name, inUse.getOrDefault(name, List.of()), offered.getOrDefault(name, List.of())))
                .filter(way -> !way.numbers().isEmpty())
                .toList();
    }

    private static Way way(String name, List<WayAccount> inUse, List<WayAccount> offered) {
        boolean byShare = inUse.stream().anyMatch(account -> account.weight() != WayAccount.IN_ORDER);
        Map<String, String> numbers = new LinkedHashMap<>();
        for (WayAccount account : inUse) {
            numbers.put(
                    account.provider() + (account.method() == null ? "" : "/" + account.method()),
                    Integer.toString(byShare ? account.weight() : numbers.size() + 1));
        }
        offered.stream()
                .map(WayAccount::provider)
                .filter(provider ->
                        inUse.stream().noneMatch(account -> account.provider().equals(provider)))
                .forEach(provider -> numbers.put(provider, ""));
        return new Way(name, byShare, numbers);
    }

    private void save(ConsoleRequest request) {
        Map<String, Object> changes = new LinkedHashMap<>();
        changes.put("ways", request.given("automatic").isPresent() ? null : read(request));
        profiles.patch(request.merchantId(), changes, SettingsRouter.author(request));
        request.finish(SettingsRouter.SETTINGS + "/ways", Activity.Action.CHANGE_MERCHANT);
    }

    private static Map<String, Object> read(ConsoleRequest request) {
        List<Way> ways = new ArrayList<>(waysOf(request.merchant()));
        ways.sort(
                Comparator.comparing(way -> number(request, way.input("place")).orElse(Integer.MAX_VALUE)));
        Map<String, Object> chosen = new LinkedHashMap<>();
        for (Way way : ways) {
            Map<String, Integer> numbers = new LinkedHashMap<>();
            way.numbers()
                    .keySet()
                    .forEach(account -> number(request, way.input("account." + account))
                            .ifPresent(number -> numbers.put(account, number)));
            if (!numbers.isEmpty()) {
                chosen.put(
                        way.name(),
                        request.text(way.input("by")).equals("share")
                                ? numbers
                                : numbers.entrySet().stream()
                                        .sorted(Map.Entry.comparingByValue())
                                        .map(Map.Entry::getKey)
                                        .toList());
            }
        }
        if (chosen.isEmpty()) {
            throw new Problem(422, "no_ways", "");
        }
        return chosen;
    }

    /** An empty box, like a zero, has none. */
    private static Optional<Integer> number(ConsoleRequest request, String input) {
        String typed = TypedText.compact(request.text(input));
        if (!typed.matches("\\d{0,6}")) {
            throw new Problem(422, "bad_number", "");
        }
        return Optional.of(Integer.parseInt("0" + typed)).filter(number -> number > 0);
    }
}

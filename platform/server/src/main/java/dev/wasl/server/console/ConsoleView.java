package dev.wasl.server.console;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Form;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a template needs for this operator: messages, times, links and the fields that guard a form. */
public record ConsoleView(ConsoleRequest request) {
    private static final int MAX_CASES_COUNTED = 99;
    private static final Set<String> OF_ONE_REQUEST = Set.of("done", "count", "lang");

    public Messages messages() {
        return request.messages();
    }

    public Merchant merchant() {
        return request.merchant();
    }

    public String text(String key, Object... values) {
        return messages().get(key, values);
    }

    /** The words for an enum constant or a stored name. One that has none, such as a gateway's own, stays as it is. */
    public String name(String group, Object constant) {
        String name = constant instanceof Enum<?> known ? EnumNames.of(known) : constant.toString();
        return messages().has(group + "." + name) ? text(group + "." + name) : name;
    }

    public Translator translator() {
        return new Translator(messages());
    }

    public String provider(String id) {
        return id.equals(Payments.WALLET_PROVIDER) || id.equals(OutsidePayments.PROVIDER)
                ? text("provider." + id)
                : messages().gateway(id);
    }

    /** A ledger account, by the name that reports give it. */
    public String account(String name) {
        String[] parts = name.split(":", 2);
        if (parts.length == 1) {
            return name("ledger", name);
        } else if (!parts[0].equals("gateway")) {
            return messages().has("ledger." + parts[0]) ? text("ledger." + parts[0], parts[1]) : name;
        }
        String provider = parts[1].replace("-simulated", "");
        return provider.equals(parts[1]) ? provider(provider) : text("ledger.simulated", provider(provider));
    }

    public String money(long minor, String currency) {
        return messages().money(minor, Currency.getInstance(currency));
    }

    public String money(long minor, Currency currency) {
        return messages().money(minor, currency);
    }

    public String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public String time(Instant time) {
        return messages().time(time, request.zone());
    }

    public String exactTime(Instant time) {
        return messages().format(time, request.zone(), text("pattern.exact"));
    }

    /** By one of the {@code pattern} texts. */
    public String day(LocalDate day, String pattern) {
        return messages()
                .format(day.atStartOfDay(ZoneOffset.UTC).toInstant(), ZoneOffset.UTC, text("pattern." + pattern));
    }

    /** Arabic counts one, two, up to ten and above ten in four ways. */
    public String ago(Instant time) {
        Duration age = Duration.between(time, request.now());
        if (age.toMinutes() < 1) {
            return text("ago.now");
        }
        ChronoUnit unit =
                age.toDays() > 0 ? ChronoUnit.DAYS : age.toHours() > 0 ? ChronoUnit.HOURS : ChronoUnit.MINUTES;
        long count = age.dividedBy(unit.getDuration());
        String form = count <= 2 ? Long.toString(count) : count % 100 >= 3 && count % 100 <= 10 ? "few" : "many";
        return text("ago." + EnumNames.of(unit) + "." + form, count);
    }

    /** The display name of an actor that an event records. */
    public String actor(String actor) {
        String[] parts = actor.split(":", 2);
        if (parts.length == 1) {
            return name("actor", actor);
        }
        return messages().has("actor." + parts[0]) ? text("actor." + parts[0], parts[1]) : parts[1];
    }

    public boolean mayMakeLinks() {
        return request.operator().role().includes(Role.SUPPORT);
    }

    public boolean mayMoveMoney() {
        return request.operator().role().includes(Role.ACCOUNTANT);
    }

    public boolean isAdmin() {
        return request.operator().role().includes(Role.ADMIN);
    }

    /** Whether the operator may make and suspend merchants. */
    public boolean administersMany() {
        return isAdmin() && request.operator().spanningTeam().isPresent();
    }

    public boolean isAcrossMerchants() {
        return request.selected() == null;
    }

    public boolean hasManyMerchants() {
        return request.operator().teams().size() > 1
                || request.operator().spanningTeam().isPresent();
    }

    /** The pages in the side bar that this operator may open. */
    public List<String> sections() {
        boolean administers = isAcrossMerchants() ? administersMany() : isAdmin();
        List<String> forAll = isAcrossMerchants()
                ? List.of("merchants", "payments", "cases")
                : List.of(
                        "overview",
                        "payments",
                        "links",
                        "cases",
                        "reconciliation",
                        "payouts",
                        "reports",
                        "deliveries",
                        "wallets",
                        "cards",
                        "providers");
        return Stream.concat(forAll.stream(), administers ? Stream.of("activity", "settings") : Stream.of())
                .toList();
    }

    public List<String> providers() {
        return merchant().accounts().keySet().stream().sorted().toList();
    }

    public String openCases() {
        int open = request.router().cases().countOpen(request.merchantId(), MAX_CASES_COUNTED + 1);
        return open > MAX_CASES_COUNTED ? MAX_CASES_COUNTED + "+" : Integer.toString(open);
    }

    public Optional<String> done() {
        return request.given("done")
                .map(action -> "done." + action)
                .filter(messages()::has)
                .map(key -> text(key, request.text("count").replaceAll("\\D", "")));
    }

    public String root() {
        return request.router().auth().root();
    }

    /** To one of this merchant's pages, or from a page across merchants to another. */
    public String link(String path) {
        return isAcrossMerchants() ? root() + "/console" + path : linkAt(request.merchantId(), path);
    }

    public String linkAt(String merchant, String path) {
        return root() + ConsoleRouter.home(merchant) + path;
    }

    public String merchantName(String id) {
        return merchant(id).map(merchant -> merchant.brand().name()).orElse(id);
    }

    public boolean isTestMerchant(String id) {
        return merchant(id).filter(merchant -> !merchant.live()).isPresent();
    }

    private Optional<Merchant> merchant(String id) {
        return request.router().environment().merchants().get().merchant(id);
    }

    public String link(String path, String parameter, String value) {
        return link(path) + "?" + Form.encode(Map.of(parameter, value));
    }

    /** This page's query with one parameter changed. */
    public String with(String parameter, Object value) {
        Map<String, Object> query = new LinkedHashMap<>();
        request.http().queryParamMap().keySet().stream()
                .filter(name -> !OF_ONE_REQUEST.contains(name))
                .forEach(name -> query.put(name, request.text(name)));
        query.put(parameter, value);
        return "?" + Form.encode(query);
    }

    /** What was typed or chosen. */
    public String value(String field) {
        return request.text(field);
    }

    /** The same, with a suggestion for a box that is empty. */
    public String value(String field, Object suggested) {
        return request.given(field).orElse(suggested.toString());
    }

    /** What a refused form held, and otherwise the given value. A link cannot fill it in. */
    public String typed(String field, @Nullable Object otherwise) {
        return request.problem() != null ? request.longText(field) : Objects.toString(otherwise, "");
    }

    /** The same for a group of check boxes. */
    public List<String> ticked(String field, List<String> otherwise) {
        return request.problem() != null ? request.ticked(field) : otherwise;
    }

    /** The value of {@code aria-invalid}. */
    public @Nullable String invalid(String field) {
        return refusedFields().anyMatch(field::equals) ? "true" : null;
    }

    /** What a refused field must hold, where the texts know it. */
    public Optional<String> advice() {
        return refusedFields()
                .map(field -> "invalid." + field)
                .filter(messages()::has)
                .findFirst()
                .map(this::text);
    }

    /** A part of a field, such as {@code ways.card}, counts as the field. */
    private Stream<String> refusedFields() {
        return Stream.ofNullable(request.problem())
                .flatMap(problem -> problem.fields().stream())
                .map(field -> field.split("\\.", 2)[0]);
    }

    public String csrfToken() {
        return request.router().auth().csrfToken(request.http());
    }

    public String formKey() {
        return request.formKey();
    }
}

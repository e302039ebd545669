package dev.wasl.server.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeRange;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator;
import dev.wasl.server.export.Spreadsheet;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request whose operator is logged in and has the role for it.
 *
 * @param selected the merchant in the path; null on a page across merchants
 * @param problem why the form that was sent is being shown again
 */
public record ConsoleRequest(
        ConsoleRouter router,
        Context http,
        Operator operator,
        @Nullable Merchant selected,
        Messages messages,
        @Nullable Problem problem) {
    private static final int MAX_FIELD_LENGTH = 2000;
    private static final int MAX_LONG_FIELD_LENGTH = 16_000;
    private static final int ROWS = 25;

    ConsoleRequest refused(Problem why) {
        return new ConsoleRequest(router, http, operator, selected, messages, why);
    }

    public Merchant merchant() {
        return requireNonNull(selected, "a page across merchants has no merchant");
    }

    public String merchantId() {
        return merchant().id();
    }

    /** The merchant's, or across merchants the operator's own. */
    public Team team() {
        return selected != null
                ? new Team(selected.id())
                : operator.spanningTeam().orElseThrow(() -> Rejection.notFound("page"));
    }

    /** There may be thousands. */
    public Stream<Merchant> visibleMerchants() {
        return router.environment().merchants().get().all().stream().filter(operator::sees);
    }

    /** The one in the path, or across merchants all that the operator sees. */
    public List<String> merchantIds() {
        return selected != null
                ? List.of(selected.id())
                : visibleMerchants().map(Merchant::id).toList();
    }

    public ZoneId zone() {
        return selected == null ? ZoneId.of("UTC") : selected.zone();
    }

    public Instant now() {
        return router.environment().now();
    }

    public LocalDate today() {
        return LocalDate.ofInstant(now(), zone());
    }

    public String id() {
        return Fields.name("id", http.pathParam("id"));
    }

    public PaymentId paymentId() {
        return new PaymentId(id());
    }

    public CaseId caseId() {
        return new CaseId(id());
    }

    /** From the posted form or else the query. A box that was left empty gives empty text. */
    public String text(String name) {
        return text(name, MAX_FIELD_LENGTH);
    }

    /** The same, with room for a chain of certificates. */
    public String longText(String name) {
        return text(name, MAX_LONG_FIELD_LENGTH);
    }

    private String text(String name, int maxLength) {
        String posted = posted() ? http.formParam(name) : null;
        return requireNonNullElse(Fields.text(name, posted == null ? http.queryParam(name) : posted, maxLength), "");
    }

    public Optional<String> given(String name) {
        return Optional.of(text(name)).filter(text -> !text.isBlank());
    }

    /** The constant that a list or a filter names, unless it was left empty. */
    public <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        return given(name).map(text -> EnumNames.parse(type, name, text));
    }

    /** The values of a posted group of check boxes. */
    public List<String> ticked(String name) {
        return http.formParams(name).stream().distinct().toList();
    }

    public void requireSecretsKey() {
        if (!router.environment().encryption().hasKey()) {
            throw new Problem(409, "no_secrets_key", "");
        }
    }

    public Optional<LocalDate> date(String name) {
        return given(name).map(text -> Fields.date(name, text));
    }

    /** The days {@code from} and {@code to}, both included. One that was left empty leaves that side open. */
    public TimeRange days() {
        return TimeRange.between(startOfDays(), endOfDays());
    }

    public @Nullable Instant startOfDays() {
        return date("from").map(day -> new MerchantDay(day, zone()).start()).orElse(null);
    }

    public @Nullable Instant endOfDays() {
        return date("to").map(day -> new MerchantDay(day, zone()).end()).orElse(null);
    }

    /** In minor units, from an amount typed in major ones. A comma is refused, since "1,500" has two readings. */
    public long amount(Currency currency) {
        return minorUnits(TypedText.compact(text("amount")), currency);
    }

    /**
     * The same, but commas may group thousands where the currency has too few decimals for the other reading. It is for
     * an amount that is shown again before any money moves.
     */
    public long groupedAmount(Currency currency) {
        String typed = TypedText.compact(text("amount"));
        boolean grouped =
                currency.getDefaultFractionDigits() < 3 && typed.matches("[1-9]\\d{0,2}([,٬،]\\d{3})+([.٫]\\d*)?");
        return minorUnits(grouped ? typed.replaceAll("[,٬،]", "") : typed, currency);
    }

    /** Zero for a box that is empty or says so. */
    public long optionalAmount(String name, Currency currency) {
        String typed = TypedText.compact(text(name));
        return typed.matches("0*([.٫]0*)?") ? 0 : minorUnits(typed, currency);
    }

    public Currency currency(String name) {
        try {
            return Fields.currency(TypedText.compact(text(name)));
        } catch (InvalidField e) {
            throw new Problem(422, "bad_currency", "");
        }
    }

    private static long minorUnits(String major, Currency currency) {
        String typed = major.replace('٫', '.');
        int decimals = currency.getDefaultFractionDigits();
        long minor = typed.matches("\\d{1,12}(\\.\\d{0," + decimals + "})?")
                ? new BigDecimal(typed).movePointRight(decimals).longValueExact()
                : 0;
        if (minor < 1 || minor > Money.MAX) {
            throw new Problem(422, "bad_amount", "");
        }
        return minor;
    }

    public Page.Request page() {
        return new Page.Request(given("after").orElse(null), ROWS);
    }

    /** The form's idempotency key. It is kept when the form is shown again, so that sending it twice acts once. */
    String formKey() {
        return posted()
                ? Fields.name("key", http.formParam("key"))
                : router.environment().ids().token();
    }

    /** The same form with other values is refused, not taken for a repeat. */
    public Caller caller(String... fields) {
        String asked = Stream.of(fields).map(field -> Form.escape(text(field))).collect(Collectors.joining("&"));
        return new Caller("operator:" + operator.name(), new Caller.Idempotency(sentForm(), Hashes.fingerprint(asked)));
    }

    /** Returns false if this form has been sent before. */
    public boolean record(Activity.Action action, String subject, String detail) {
        return record(action, subject, detail, List.of());
    }

    /** The same, queueing the jobs with the record. */
    public boolean record(Activity.Action action, String subject, String detail, List<NewJob> jobs) {
        return router.activity().record(List.of(team().id()), actor(), action, subject, detail, jobs);
    }

    public Activity.Actor actor() {
        return new Activity.Actor(operator.name(), http.ip(), posted() ? sentForm() : null);
    }

    private String sentForm() {
        return Hashes.fingerprint(http.path() + " " + formKey());
    }

    private boolean posted() {
        return http.method().equals(HandlerType.POST);
    }

    /** The template gets the {@link ConsoleView} too. Its other parameters are names and values in turn. */
    public void render(String template, Object... parameters) {
        Map<String, Object> named = new HashMap<>(Json.object(parameters));
        named.put("view", new ConsoleView(this));
        Pages.render(http, problem == null ? 200 : problem.status(), "console/" + template + ".jte", named);
    }

    /** Asks before something is removed. The texts are {@code key} and {@code key.effect}, which may name the subject. */
    public void confirm(String section, String key, String subject, String back) {
        render("confirm", "section", section, "key", key, "subject", subject, "back", back);
    }

    /** Goes to one of the merchant's pages, which says what was done. */
    public void finish(String path, Activity.Action done) {
        redirect(path + (path.contains("?") ? "&" : "?") + "done=" + EnumNames.of(done));
    }

    public void redirect(String path) {
        Pages.redirect(http, new ConsoleView(this).link(path));
    }

    /** Sends the file in the {@code format} that was asked for, and records that. Search text may be a customer's, and is left out. */
    public void export(String subject, Spreadsheet<?> file) {
        recordExport(subject);
        file.send(
                Pages.protect(http),
                text("format").equals("xlsx") ? Spreadsheet.Format.XLSX : Spreadsheet.Format.CSV_FOR_EXCEL);
    }

    public void recordExport(String subject) {
        record(
                Activity.Action.EXPORT,
                subject,
                Stream.of("status", "provider", "by", "from", "to", "at")
                        .flatMap(filter -> given(filter).stream())
                        .collect(Collectors.joining(" ")));
    }

    /** The name may hold only letters, digits, dots, dashes and underscores. */
    public Context download(String name, String type) {
        return Pages.protect(http)
                .contentType(type)
                .header("Content-Disposition", "attachment; filename=\"" + name + '"');
    }
}

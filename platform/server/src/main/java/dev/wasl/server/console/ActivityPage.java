package dev.wasl.server.console;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator;
import dev.wasl.spi.Form;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

public record ActivityPage(Activity activity) {
    private static final Map<String, String> PAGES_BY_PREFIX = Map.of(
            "pay",
            "/payments/",
            "case",
            "/cases/",
            "dlv",
            "/deliveries/",
            "rec",
            "/reconciliation/",
            "link",
            "/links/",
            "payout",
            "/payouts/");

    public void addTo(ConsoleRouter router) {
        router.page(
                "/activity",
                Operator.Role.ADMIN,
                request -> request.render(
                        "activity", "page", activity.newest(request.team().id(), filterOf(request), request.page())));
    }

    private static Activity.Filter filterOf(ConsoleRequest request) {
        return new Activity.Filter(
                request.choice("action", Activity.Action.class).orElse(null),
                request.given("who").map(TypedText::trimmed).orElse(null),
                request.days());
    }

    /** What a line says beside its action. The log holds names and UTC; the reader gets words and the merchant's time. */
    public static List<String> detailsOf(ConsoleView view, Activity.Entry entry) {
        String[] first = (entry.detail() + " ").split(" ", 2);
        String subject = pageOf(entry.subject()).isPresent() ? "" : entry.subject();
        Stream<String> details = switch (entry.action()) {
            case "invite", "join", "change_role", "reset_login" ->
                Stream.of(subject, view.name("role", entry.detail()));
            case "create_merchant", "change_merchant", "suspend", "resume" -> names(view, "setting", entry);
            case "save_account" -> Stream.concat(Stream.of(subject), names(view, "setting", entry));
            case "add_key", "remove_key" -> names(view, "scope", entry);
            case "add_endpoint", "change_endpoint", "rotate_endpoint", "remove_endpoint" -> Stream.of(entry.detail());
            case "resolve" -> Stream.of(view.name("action", first[0]), first[1]);
            case "replay" -> Stream.of(view.name("event", entry.detail()));
            case "replay_since" ->
                Stream.of(
                        subject,
                        view.name("replay", first[0]),
                        view.text(
                                "activity.since",
                                view.time(Instant.parse(
                                        first[1].replace("since", "").strip()))));
            case "reconcile" -> Stream.of(view.provider(first[0]), first[1]);
            case "export" ->
                Stream.concat(
                        Stream.of(view.name("exported", subject.replace(' ', '_'))),
                        Stream.of(entry.detail().split(" ", -1)).map(word -> view.name("status", word)));
            default -> Stream.of(subject, entry.detail());
        };
        return details.filter(text -> !text.isBlank()).toList();
    }

    private static Stream<String> names(ConsoleView view, String group, Activity.Entry entry) {
        return Stream.of(entry.detail().split(", ", -1))
                .map(name -> view.name(group, name).replace('_', ' '));
    }

    public static Optional<String> pageOf(String subject) {
        return Optional.ofNullable(PAGES_BY_PREFIX.get(subject.split("_", 2)[0]))
                .filter(page -> subject.matches("[a-z]+_[0-9A-Z]{26}"))
                .map(page -> page + Form.escape(subject));
    }
}

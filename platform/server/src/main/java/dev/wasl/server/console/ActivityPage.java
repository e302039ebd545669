package dev.wasl.server.console;

import dev.wasl.core.operators.Activity;
import dev.wasl.server.config.Operator;
import dev.wasl.spi.Form;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
            "/links/");

    public void addTo(ConsoleRouter router) {
        router.page(
                "/activity",
                Operator.Role.ADMIN,
                request -> request.render(
                        "activity", "page", activity.newest(request.team().id(), request.page())));
    }

    /** What a line says beside its action. A role is stored by its name, and shown in the reader's language. */
    public static String detailOf(ConsoleView view, Activity.Entry entry) {
        return Set.of("invite", "join", "change_role", "reset_login").contains(entry.action())
                ? view.name("role", entry.detail())
                : entry.detail();
    }

    public static Optional<String> pageOf(String subject) {
        return Optional.ofNullable(PAGES_BY_PREFIX.get(subject.split("_", 2)[0]))
                .filter(page -> subject.matches("[a-z]+_[0-9A-Z]{26}"))
                .map(page -> page + Form.escape(subject));
    }
}

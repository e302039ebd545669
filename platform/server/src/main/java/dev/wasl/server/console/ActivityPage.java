package dev.wasl.server.console;

import dev.wasl.core.operators.Activity;
import dev.wasl.server.config.Operator;
import dev.wasl.spi.Form;
import java.util.Map;
import java.util.Optional;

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
                request -> request.render("activity", "page", activity.newest(request.merchantId(), request.page())));
    }

    public static Optional<String> pageOf(String subject) {
        return Optional.ofNullable(PAGES_BY_PREFIX.get(subject.split("_", 2)[0]))
                .map(page -> page + Form.escape(subject));
    }
}

package dev.wasl.server.console.settings;

import dev.wasl.core.onboarding.Author;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.web.Problem;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds pages that are for an admin, and for a stored merchant alone. */
public record SettingsRouter(ConsoleRouter router) {
    static final String SETTINGS = "/settings";

    void page(String path, Consumer<ConsoleRequest> show) {
        router.page(SETTINGS + path, Role.ADMIN, ifStored(show));
    }

    void form(String path, Consumer<ConsoleRequest> show, Consumer<ConsoleRequest> submit) {
        router.form(SETTINGS + path, Role.ADMIN, ifStored(show), ifStored(submit));
    }

    void upload(String path, Consumer<ConsoleRequest> show, Consumer<ConsoleRequest> submit) {
        router.upload(SETTINGS + path, Role.ADMIN, ifStored(show), ifStored(submit));
    }

    static Consumer<ConsoleRequest> ifStored(Consumer<ConsoleRequest> handler) {
        return request -> {
            if (!request.merchant().stored()) {
                throw new Problem(409, "in_file", "");
            }
            handler.accept(request);
        };
    }

    /** The texts are {@code key} and {@code key.note}. A form that is sent again has no secret to show. */
    static void showOnce(ConsoleRequest request, String key, @Nullable String secret, String back) {
        if (secret == null) {
            request.redirect(back + "?done=shown_before");
        } else {
            request.render("settings/secret", "key", key, "secret", secret, "back", back);
        }
    }

    /** For a change that must happen once, however often its form is sent. */
    static Author once(ConsoleRequest request, String... fields) {
        return new Author(
                request.operator().name(),
                request.http().ip(),
                request.caller(fields).idempotency());
    }

    /** For a change that only sets values, which may be secrets and so must not be part of an idempotency key. */
    static Author author(ConsoleRequest request) {
        return new Author(request.operator().name(), request.http().ip(), null);
    }
}

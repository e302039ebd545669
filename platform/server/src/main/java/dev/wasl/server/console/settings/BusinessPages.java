package dev.wasl.server.console.settings;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.operators.Team;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.onboarding.MerchantProfiles;
import dev.wasl.server.onboarding.MerchantView;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A merchant's name, branding and time zone, and making a new merchant. */
public record BusinessPages(MerchantProfiles profiles) {
    private static final String SETTINGS = SettingsRouter.SETTINGS;
    /** Beyond this a logo is not even read. The service states the real limit. */
    private static final int MAX_LOGO_READ = 256 << 10;

    public void addTo(SettingsRouter router) {
        router.router().form(SETTINGS, Role.ADMIN, this::show, SettingsRouter.ifStored(this::save));
        router.upload("/logo", this::show, this::saveLogo);
        router.form("/suspension", this::confirmSuspension, this::suspend);
        ConsoleRouter across = router.router().acrossMerchants();
        across.page(SETTINGS, Role.ADMIN, request -> request.redirect(SETTINGS + "/team"));
        across.form("/merchants/new", Role.ADMIN, this::showNew, this::create);
    }

    /** The zones to choose from. The current one may be an offset or an old name, set through the API. */
    public static Set<String> zones(String current) {
        Set<String> zones = new TreeSet<>(List.of("UTC", current));
        ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.matches("(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/.*"))
                .forEach(zones::add);
        return zones;
    }

    private void show(ConsoleRequest request) {
        if (request.merchant().stored()) {
            request.render("settings/business", "merchant", profiles.get(request.merchantId()));
        } else {
            request.render("settings/in_file");
        }
    }

    /** Only what differs is sent, so that the activity log names what was changed. */
    private void save(ConsoleRequest request) {
        MerchantView saved = profiles.get(request.merchantId());
        Map<String, String> before = Map.of(
                "name",
                saved.name(),
                "timezone",
                saved.timezone(),
                "surplus",
                EnumNames.of(saved.surplus()),
                "color",
                Objects.toString(saved.color(), ""));
        Map<String, Object> changes = new LinkedHashMap<>();
        for (String key : new TreeSet<>(before.keySet())) {
            String typed = TypedText.withoutMarks(request.text(key));
            if (!typed.equals(before.get(key))) {
                changes.put(key, typed.isEmpty() ? null : typed);
            }
        }
        if (request.given("remove_alerts").isPresent()) {
            changes.put("alerts", null);
        }
        request.given("alerts").ifPresent(url -> changes.put("alerts", Map.of("webhook", TypedText.trimmed(url))));
        patch(request, changes);
    }

    private void saveLogo(ConsoleRequest request) {
        Map<String, Object> changes = new LinkedHashMap<>();
        changes.put(
                "logo",
                request.given("remove").isPresent()
                        ? null
                        : dataUrl(request.http().uploadedFile("logo")));
        patch(request, changes);
    }

    private static String dataUrl(@Nullable UploadedFile file) {
        if (file == null) {
            throw new InvalidField("logo", "is required");
        }
        try (InputStream content = file.content()) {
            return "data:" + file.contentType() + ";base64,"
                    + Base64.getEncoder().encodeToString(content.readNBytes(MAX_LOGO_READ));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void patch(ConsoleRequest request, Map<String, Object> changes) {
        if (!changes.isEmpty()) {
            profiles.patch(request.merchantId(), changes, SettingsRouter.author(request));
        }
        request.finish(SETTINGS, Activity.Action.CHANGE_MERCHANT);
    }

    private void confirmSuspension(ConsoleRequest request) {
        requireSpanningTeam(request);
        request.confirm(
                "settings",
                suspends(request) ? "business.suspend" : "business.resume",
                request.merchant().brand().name(),
                SETTINGS);
    }

    private void suspend(ConsoleRequest request) {
        requireSpanningTeam(request);
        profiles.patch(
                request.merchantId(), Map.of("suspended", suspends(request)), SettingsRouter.once(request, "resume"));
        request.finish(SETTINGS, Activity.Action.CHANGE_MERCHANT);
    }

    private static boolean suspends(ConsoleRequest request) {
        return request.given("resume").isEmpty();
    }

    /** A merchant's own admin must not undo what its partner decided. */
    private static Team requireSpanningTeam(ConsoleRequest request) {
        return request.operator().spanningTeam().orElseThrow(() -> new Problem(403, "forbidden", ""));
    }

    private void showNew(ConsoleRequest request) {
        requireSpanningTeam(request);
        request.requireSecretsKey();
        request.render("settings/new_merchant");
    }

    private void create(ConsoleRequest request) {
        MerchantView merchant;
        try {
            merchant = profiles.create(
                    requireSpanningTeam(request).partner().orElse(null),
                    TypedText.trimmed(request.text("id")),
                    Json.object(
                            "name",
                            TypedText.withoutMarks(request.text("name")),
                            "mode",
                            request.text("mode"),
                            "timezone",
                            request.text("timezone")),
                    SettingsRouter.once(request, "id", "name", "mode", "timezone"));
        } catch (Rejection refused) {
            throw refused.code() == Rejection.Code.ALREADY_EXISTS ? new Problem(409, "id_taken", "") : refused;
        }
        request.finish("/m/" + Form.escape(merchant.id()) + SETTINGS + "/accounts", Activity.Action.CREATE_MERCHANT);
    }
}

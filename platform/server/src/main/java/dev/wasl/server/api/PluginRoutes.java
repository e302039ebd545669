package dev.wasl.server.api;

import static dev.wasl.server.api.Access.PARTNER;

import dev.wasl.server.plugin.Ability;
import dev.wasl.server.plugin.Registry;
import dev.wasl.spi.Setting;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The gateways that this host can connect a merchant to. */
@Route.Tag("Providers")
public record PluginRoutes(Supplier<Registry> plugins) {
    record SettingView(
            String name,
            Setting.Kind kind,
            String help,
            boolean required,

            @Schema(description = "Whether a form should hide what is typed.")
            boolean secret,

            @Schema(description = "What leaving it out means.") @Nullable
            String defaultValue,

            List<String> choices) {
        static SettingView of(Setting setting) {
            return new SettingView(
                    setting.name(),
                    setting.kind(),
                    setting.help(),
                    setting.required(),
                    setting.secret(),
                    setting.defaultValue(),
                    setting.choices());
        }
    }

    record PluginView(
            String id,
            String version,
            List<Ability> abilities,

            @Schema(description = "In the order to ask for them. Empty if the plugin does not say.")
            List<SettingView> settings) {
        static PluginView of(Registry.Entry plugin) {
            List<SettingView> settings =
                    plugin.settings().stream().map(SettingView::of).toList();
            return new PluginView(plugin.id(), plugin.version(), List.copyOf(plugin.abilities()), settings);
        }
    }

    record PluginList(List<PluginView> data) {}

    @Route(
            value = "GET /plugins",
            access = PARTNER,
            summary = "List the gateway plugins, with their settings and abilities")
    PluginList listPlugins() {
        return new PluginList(
                plugins.get().providers().values().stream().map(PluginView::of).toList());
    }
}

package dev.wasl.server.onboarding;

import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.deployment.Plan;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored merchant's account at a gateway. */
public record AccountView(
        @Schema(description = "Its name, which a payment gives as `provider`.")
        String id,

        String plugin,

        @Schema(description = "As they were given, with `[secret]` for each secret.")
        Map<String, Object> settings,

        @Schema(description = "The URL to register at the gateway. Null if the gateway sends no notices.") @Nullable
        URI webhookUrl,

        @Schema(description = "Why it is held back, if it is.") @Nullable
        String problem) {

    static AccountView of(StoredMerchant.Account saved, Plan plan, Deployment deployment, PublicUrls urls) {
        String merchant = plan.config().id();
        Optional<AccountSettings<?>> read = plan.account(saved.name());
        URI webhook = read.flatMap(account -> account.webhookUrl(urls)).orElse(null);
        String part = "providers." + saved.name();
        Optional<String> problem = plan.faults().stream()
                .filter(fault ->
                        fault.part().equals(plan.config().location().child(part).path()))
                .findFirst()
                .map(fault -> StoredConfig.invalidField(fault, part).getMessage())
                .or(() -> deployment
                        .merchants()
                        .merchant(merchant)
                        .map(serving -> serving.accounts().get(saved.name()))
                        .flatMap(account -> account.registration().problem())
                        .map(reason -> part + " " + reason));
        return new AccountView(
                saved.name(), saved.plugin(), MaskedSettings.mask(saved, plan), webhook, problem.orElse(null));
    }
}

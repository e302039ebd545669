package dev.wasl.core.onboarding;

import dev.wasl.core.merchants.Brand;
import dev.wasl.core.operators.Activity;
import org.jspecify.annotations.Nullable;

/**
 * A stored merchant as it is to be, and what the activity log will say of it.
 *
 * @param subject the id of what changed
 * @param detail holds no secret
 * @param logo a new one, if it has one
 */
public record Change(
        StoredMerchant after, Activity.Action action, String subject, String detail, Brand.@Nullable Logo logo) {
    public Change(StoredMerchant after, Activity.Action action, String subject, String detail) {
        this(after, action, subject, detail, null);
    }
}

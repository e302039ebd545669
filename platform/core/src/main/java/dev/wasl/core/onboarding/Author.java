package dev.wasl.core.onboarding;

import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Caller;
import org.jspecify.annotations.Nullable;

/** Who changes a stored merchant, as the activity log will name them. */
public record Author(String name, String address, Caller.@Nullable Idempotency idempotency) {
    public static Author of(Activity.Actor actor) {
        return new Author(
                actor.operator(),
                actor.address(),
                actor.formKey() == null ? null : new Caller.Idempotency(actor.formKey(), ""));
    }
}

package dev.wasl.core.onboarding;

import dev.wasl.core.support.Caller;
import org.jspecify.annotations.Nullable;

/** Who changes a stored merchant, as the activity log will name them. */
public record Author(String name, String address, Caller.@Nullable Idempotency idempotency) {}

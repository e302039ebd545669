package dev.wasl.spi.notice;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a verified notice says.
 *
 * @param findings one for each payment that it concerns; none for a type that Wasl has no use for
 * @param reply the text that the gateway expects with its 200, if it expects one
 * @param redactedBody what to store in place of the body, if that holds card tokens or the like; the account's own
 *     secrets are masked anyway
 */
public record Reading(List<Finding> findings, @Nullable String reply, byte @Nullable [] redactedBody) {
    public Reading {
        findings = List.copyOf(findings);
    }

    public static Reading of(List<Finding> findings) {
        return new Reading(findings, null, null);
    }

    public static Reading of(Finding... findings) {
        return of(List.of(findings));
    }

    public Reading replying(String text) {
        return new Reading(findings, text, redactedBody);
    }

    public Reading storing(byte[] redacted) {
        return new Reading(findings, reply, redacted);
    }
}

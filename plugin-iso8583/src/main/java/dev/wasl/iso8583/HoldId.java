package dev.wasl.iso8583;

import org.jspecify.annotations.Nullable;

/** A hold's id has the two things that its completion must quote. */
record HoldId(String reference, @Nullable String approvalCode) {
    static HoldId of(Trace trace, Message approval) {
        return new HoldId(
                trace.reference(),
                approval.find(Message.APPROVAL_CODE)
                        .map(String::stripTrailing)
                        .filter(code -> code.matches("[ -~]+"))
                        .orElse(null));
    }

    static HoldId parse(String id) {
        String[] parts = id.split("/", 2);
        return new HoldId(parts[0], parts.length == 2 ? parts[1] : null);
    }

    String text() {
        return approvalCode == null ? reference : reference + "/" + approvalCode;
    }
}

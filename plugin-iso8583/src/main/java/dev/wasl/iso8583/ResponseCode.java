package dev.wasl.iso8583;

import dev.wasl.spi.notice.Fact;
import java.util.Optional;
import java.util.Set;

/** Field 39 of an answer. A code that none of these methods knows leaves the outcome unknown. */
record ResponseCode(String value) {
    static final String APPROVED = "00";
    static final String NO_ORIGINAL = "25";
    static final String UNSUPPORTED = "40";
    static final String TOO_LATE = "68";
    static final String DUPLICATE = "94";

    private static final Set<String> APPROVALS = Set.of(APPROVED, "08", "11");
    private static final Set<String> FOR_NOW = Set.of("01", "02", "05", "51", "61", "65");
    private static final Set<String> FOR_GOOD = Set.of("04", "07", "14", "15", "41", "43", "54", "57", "59", "62");
    private static final Set<String> BAD_ACCOUNT = Set.of("03", "58", "63");
    private static final Set<String> BAD_REQUEST = Set.of("12", "13", "30", UNSUPPORTED);

    static ResponseCode of(Message answer) {
        return new ResponseCode(answer.find(Message.RESPONSE_CODE)
                .filter(code -> code.matches("\\w\\w"))
                .orElse("none"));
    }

    boolean approves() {
        return APPROVALS.contains(value);
    }

    /** It approves the whole amount, or a part. */
    boolean movesMoney() {
        return approves() || value.equals("10");
    }

    /** Present if the card was declined. */
    Optional<Fact.Advice> advice() {
        return FOR_NOW.contains(value)
                ? Optional.of(Fact.Advice.TRY_AGAIN_LATER)
                : Optional.of(Fact.Advice.DO_NOT_TRY_AGAIN).filter(any -> FOR_GOOD.contains(value));
    }

    /** The merchant, the terminal or the MAC's key is wrong. */
    boolean blamesAccount() {
        return BAD_ACCOUNT.contains(value);
    }

    boolean blamesRequest() {
        return BAD_REQUEST.contains(value);
    }

    /** As the answer to a reversal. */
    boolean findsNothing() {
        return value.equals(NO_ORIGINAL) || value.equals("21");
    }

    @Override
    public String toString() {
        return "response code " + value;
    }
}

package dev.wasl.spi;

import dev.wasl.spi.call.Http;
import java.util.List;
import java.util.function.Predicate;

/**
 * Something that a plugin believes about its gateway, and that {@code wasl certify} can try with test keys.
 *
 * @param statement one sentence, which is true if the assumption holds
 * @param step the step whose traffic shows it
 */
public record Assumption(String statement, Step step, Judge judge) {

    /** The steps of {@code wasl certify}, in order. */
    public enum Step {
        /** The gateway accepts the credentials. */
        CREDENTIALS,
        /** An inquiry about a reference that was never opened finds nothing. */
        UNKNOWN_ORDER,
        /** A checkout opens, and an inquiry shows it as unpaid. */
        CHECKOUT,
        /** The payer pays or approves the exact amount. */
        PAY,
        /** Confirming the approval takes the money. */
        CONFIRM,
        /** An inquiry alone shows the one charge. */
        INQUIRY,
        /** The payment's notice verifies, can be read, and agrees with the charge. */
        NOTICE,
        /** On a second checkout, a declined attempt reads as declined. */
        DECLINE,
        /** A third of the charge is refunded, with its fraction, and the gateway then shows that. */
        PARTIAL_REFUND,
        /** The rest is refunded, and the gateway then shows the whole as refunded. */
        FULL_REFUND,
        /** A refund's notice verifies and can be read. */
        REFUND_NOTICE,
        /** A third checkout is cancelled, and then reads as closed. */
        CANCEL,
        /** The report lists the charge and its refunds. */
        REPORT,
        /** The payer places a hold for the exact amount, and nothing reads as charged. */
        HOLD,
        /** A third of the hold is captured, and the gateway shows that charge and nothing more as held. */
        CAPTURE,
        /** A second hold is released, and the gateway shows that. */
        RELEASE,
        /** A further checkout is paid, and the gateway then gives its card's token. */
        SAVE_CARD,
        /** That card is charged with the payer absent, and an inquiry finds the charge by its reference. */
        CHARGE_CARD,
        /** The card is deleted, twice. */
        DELETE_CARD
    }

    public enum Verdict {
        HELD,
        DIFFERS,
        NOT_TRIED
    }

    /** A request that the gateway answered, with nothing masked. */
    public record Exchange(Http.Request request, Http.Response response) {}

    @FunctionalInterface
    public interface Judge {
        /**
         * Makes no call. {@link Malformed} counts as {@link Verdict#DIFFERS}.
         *
         * @param step what the host made of the step itself
         * @param exchanges all of that step's, oldest first
         */
        Verdict judge(Verdict step, List<Exchange> exchanges);
    }

    /** One without which the step cannot hold, so that it shares the step's verdict. */
    public static Assumption shownBy(Step step, String statement) {
        return new Assumption(statement, step, (verdict, exchanges) -> verdict);
    }

    /**
     * One about the step's last answer to a URL that contains this text. It is not tried if there was none, or if the
     * step was not tried to its end.
     */
    public static Assumption aboutAnswer(Step step, String inUrl, Predicate<Http.Response> holds, String statement) {
        return new Assumption(
                statement,
                step,
                (verdict, exchanges) -> exchanges.stream()
                        .filter(each -> verdict != Verdict.NOT_TRIED
                                && each.request().url().toString().contains(inUrl))
                        .reduce((earlier, later) -> later)
                        .map(last -> holds.test(last.response()) ? Verdict.HELD : Verdict.DIFFERS)
                        .orElse(Verdict.NOT_TRIED));
    }
}

package dev.wasl.core.payouts;

import dev.wasl.core.domain.Payout;
import dev.wasl.spi.Money;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Pairs a bank's credits with payouts of the same amount that were sent shortly before. */
final class DepositMatching {
    /** A bank's value date can lie before the gateway's date, which may be the day that it expected the money to arrive. */
    private static final int MAX_DAYS_EARLY = 3;

    private static final int MAX_DAYS_LATE = 14;
    private static final int MIN_REFERENCE_LENGTH = 4;

    private DepositMatching() {}

    /**
     * Each payout and each credit is used once. A credit that an earlier statement showed keeps its payout, so that an
     * overlap ticks nothing off twice. Then come credits that name their payout, and then the rest, oldest first.
     *
     * @param credits oldest first
     * @param payouts oldest first
     * @return the payouts by the places of their credits
     */
    static SortedMap<Integer, Payout> match(String bank, List<BankCredit> credits, List<Payout> payouts, ZoneId zone) {
        BiPredicate<BankCredit, Payout> ticked = (credit, payout) -> payout.deposit() != null
                && payout.deposit().bank().equals(bank)
                && LocalDate.ofInstant(payout.deposit().at(), zone).equals(credit.date());
        BiPredicate<BankCredit, Payout> timely = (credit, payout) -> {
            long days = ChronoUnit.DAYS.between(LocalDate.ofInstant(payout.sentAt(), zone), credit.date());
            return days >= -MAX_DAYS_EARLY && days <= MAX_DAYS_LATE;
        };
        BiPredicate<BankCredit, Payout> inTransit = (credit, payout) -> payout.status() == Payout.Status.IN_TRANSIT;
        BiPredicate<BankCredit, Payout> sentBefore =
                (credit, payout) -> !LocalDate.ofInstant(payout.sentAt(), zone).isAfter(credit.date());

        Map<Money, List<Payout>> free = payouts.stream()
                .collect(Collectors.groupingBy(Payout::amount, Collectors.toCollection(ArrayList::new)));
        SortedMap<Integer, Payout> matches = new TreeMap<>();
        for (BiPredicate<BankCredit, Payout> rule : List.<BiPredicate<BankCredit, Payout>>of(
                ticked, DepositMatching::names, inTransit.and(timely).and(sentBefore), inTransit.and(timely))) {
            for (int place = 0; place < credits.size(); place++) {
                BankCredit credit = credits.get(place);
                List<Payout> candidates =
                        matches.containsKey(place) ? List.of() : free.getOrDefault(credit.amount(), List.of());
                Optional<Payout> found = candidates.stream()
                        .filter(payout -> rule.test(credit, payout))
                        .findFirst();
                if (found.isPresent()) {
                    candidates.remove(found.get());
                    matches.put(place, found.get());
                }
            }
        }
        return matches;
    }

    private static boolean names(BankCredit credit, Payout payout) {
        String reference = payout.reference();
        return reference != null
                && reference.length() >= MIN_REFERENCE_LENGTH
                && Pattern.compile("(?i)(?<![a-z0-9])" + Pattern.quote(reference) + "(?![a-z0-9])")
                        .matcher(credit.description())
                        .find();
    }
}

package dev.wasl.paypal;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.util.Optional;

final class PayPalInquiries implements Inquiries<PayPalSettings> {
    @Override
    public Outcome<Answer> ask(Account<PayPalSettings> account, Question question) {
        return new Inquiry(Api.client(account), question).ask(account.clock().instant());
    }

    @Override
    public Outcome<?> checkCredentials(Account<PayPalSettings> account) {
        return Api.issueToken(account).map(token -> true);
    }

    /** An approval whose event and return are both lost must be found before its payment expires. */
    @Override
    public Optional<Duration> pollInterval(PayPalSettings settings, Duration age) {
        return Optional.of(Duration.ofMinutes(5)).filter(any -> age.compareTo(PayPalCheckouts.ORDER_LIFETIME) < 0);
    }
}

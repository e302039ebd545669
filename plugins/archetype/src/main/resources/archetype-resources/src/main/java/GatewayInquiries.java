package ${package};

import dev.wasl.spi.Form;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Optional;

final class GatewayInquiries implements Inquiries<GatewaySettings> {
    @Override
    public Outcome<Answer> ask(Account<GatewaySettings> account, Question question) {
        String path = "/payments?reference=" + Form.escape(question.checkout().reference());
        return GatewaySettings.client(account)
                .find(path)
                .map(found -> found.map(payment -> new Answer(List.of(Payments.read(payment)), Payments.redact(payment)))
                        .orElseGet(Answer::nothing));
    }

    @Override
    public Outcome<?> checkCredentials(Account<GatewaySettings> account) {
        return identify(account);
    }

    /** A 200 alone proves nothing, so this reads the account's id from it. */
    @Override
    public Outcome<Optional<String>> identify(Account<GatewaySettings> account) {
        return GatewaySettings.client(account)
                .get("/account")
                .map(found -> Optional.of(found.get("id").text()));
    }
}

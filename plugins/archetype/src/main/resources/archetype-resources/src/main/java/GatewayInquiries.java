package ${package};

import dev.wasl.spi.Form;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Optional;

final class GatewayInquiries implements Inquiries<GatewaySettings> {
    @Override
    public Outcome<Answer> ask(Account<GatewaySettings> account, Question question) {
        String path = "/payments?reference=" + Form.escape(question.checkout().reference());
        Http.Response response = account.http().send(account.settings().request("GET", path));
        // Only the gateway's own words say that there is no such payment. A wrong address gives a 404 too.
        if (response.status() == 404 && response.json().get("error").is("no such payment")) {
            return new Outcome.Done<>(Answer.nothing());
        }
        return response.outcome().map(found -> new Answer(List.of(Payments.read(found.json())), found.body()));
    }

    @Override
    public Outcome<?> checkCredentials(Account<GatewaySettings> account) {
        return identify(account);
    }

    /** A 200 alone proves nothing, so this reads the account's id from it. */
    @Override
    public Outcome<Optional<String>> identify(Account<GatewaySettings> account) {
        return account.http()
                .send(account.settings().request("GET", "/account"))
                .outcome()
                .map(found -> Optional.of(found.json().get("id").text()));
    }
}

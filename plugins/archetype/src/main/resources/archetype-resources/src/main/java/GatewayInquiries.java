package ${package};

import dev.wasl.spi.Form;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.util.List;

final class GatewayInquiries implements Inquiries<GatewaySettings> {
    @Override
    public Outcome<Answer> ask(Account<GatewaySettings> account, Question question) {
        String path = "/payments?reference=" + Form.escape(question.checkout().reference());
        Http.Response response = account.http().send(account.settings().request("GET", path));
        if (response.status() == 404) {
            return new Outcome.Done<>(Answer.nothing());
        }
        return response.outcome().map(found -> new Answer(List.of(Payments.read(found.json())), found.body()));
    }

    @Override
    public Outcome<?> checkCredentials(Account<GatewaySettings> account) {
        return account.http().send(account.settings().request("GET", "/account")).outcome();
    }
}

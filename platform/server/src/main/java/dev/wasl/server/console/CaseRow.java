package dev.wasl.server.console;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.CaseView;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.CaseOffer;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.OrderReader;
import dev.wasl.spi.Money;
import java.util.Optional;

/** A case as it stands now, with what it is about. */
public record CaseRow(CaseView supportCase, Optional<Subject> subject, CaseOffer offer) {
    public static CaseRow of(CaseView supportCase, OrderReader orders) {
        Optional<Subject> subject = Subject.find(() -> Optional.ofNullable(supportCase.payment())
                .map(PaymentId::new)
                .map(id -> Subject.of(orders.ofPayment(supportCase.merchant(), id), id)));
        Money opened = supportCase.amount() == null
                ? null
                : new Money(supportCase.amount(), requireNonNull(supportCase.currency()));
        return new CaseRow(
                supportCase,
                subject,
                subject.map(about -> CaseOffer.of(
                                about.order(), new CaseId(supportCase.id()), opened, supportCase.actions()))
                        .orElseGet(() -> new CaseOffer(opened, supportCase.actions())));
    }
}

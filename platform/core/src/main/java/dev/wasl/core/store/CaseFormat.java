package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.optional;
import static dev.wasl.core.store.StoredForms.time;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import java.util.List;
import java.util.Map;
import org.jooq.JSON;

/** How a case is stored, in its events and in its row. */
public final class CaseFormat {
    private CaseFormat() {}

    public static Case read(JSON row) {
        return StoredForms.read("case", 1, 1, row, CaseFormat::read);
    }

    public static JSON write(Case value) {
        return Codec.store(fields(value));
    }

    static Case read(Json in) {
        return new Case(
                new CaseId(in.get("id").text()),
                constant(in.get("kind"), Case.Kind.class),
                in.get("topic").text(),
                in.get("message").isObject()
                        ? message(in.get("message"), in.get("summary").text())
                        : Message.untranslated(in.get("summary").text()),
                in.get("actions").list().stream()
                        .map(action -> constant(action, Case.Action.class))
                        .toList(),
                optional(in.get("payment"), id -> new PaymentId(id.text())),
                in.get("subject").textOrNull(),
                optional(in.get("amount"), StoredForms::money),
                time(in.get("opened_at")),
                optional(
                        in.get("resolution"),
                        by -> new Case.Resolution(
                                by.get("id").text(),
                                constant(by.get("action"), Case.Action.class),
                                by.get("actor").text(),
                                by.get("note").text(),
                                time(by.get("at")))));
    }

    private static Message message(Json in, String text) {
        return new Message(
                in.get("code").text(),
                in.get("values").list().stream()
                        .<Object>map(value -> !value.isObject()
                                ? value.text()
                                : value.get("code").isPresent()
                                        ? message(value, value.get("text").text())
                                        : StoredForms.money(value))
                        .toList(),
                text);
    }

    private static List<Object> values(Message message) {
        return message.values().stream()
                .<Object>map(value -> value instanceof Message inner
                        ? Json.object("code", inner.code(), "values", values(inner), "text", inner.text())
                        : value instanceof Money money ? requireNonNull(StoredForms.write(money)) : value)
                .toList();
    }

    static Map<String, Object> fields(Case value) {
        Case.Resolution by = value.resolution();
        return Json.object(
                "id",
                value.id(),
                "kind",
                value.kind(),
                "topic",
                value.topic(),
                "summary",
                value.summary(),
                "message",
                value.message().code().isEmpty()
                        ? null
                        : Json.object("code", value.message().code(), "values", values(value.message())),
                "actions",
                value.actions(),
                "payment",
                value.payment(),
                "subject",
                value.subject(),
                "amount",
                StoredForms.write(value.amount()),
                "opened_at",
                value.openedAt(),
                "resolution",
                by == null
                        ? null
                        : Json.object(
                                "id",
                                by.id(),
                                "action",
                                by.action(),
                                "actor",
                                by.actor(),
                                "note",
                                by.note(),
                                "at",
                                by.at()));
    }
}

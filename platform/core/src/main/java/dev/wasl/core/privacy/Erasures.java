package dev.wasl.core.privacy;

import static dev.wasl.core.schema.Tables.ERASURES;
import static dev.wasl.core.schema.Tables.ORDER_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_METHODS;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.payments.Emails;
import dev.wasl.core.payments.Phones;
import dev.wasl.core.schema.tables.records.ErasuresRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a data-protection request. Events and the ledger hold none of what it erases, so they stay whole. */
public record Erasures(
        Database database, OrderReader orderReader, PaymentMethods methods, Writer writer, Environment environment) {
    private static final Logger LOG = LoggerFactory.getLogger(Erasures.class);

    public record Erased(
            List<String> payments,

            @Schema(description = "The names of orders whose own details were erased.")
            List<String> orders,

            @Schema(description = "The saved cards that were removed.")
            List<String> paymentMethods,

            int bodiesErased,

            @Schema(
                    description =
                            "Parked or unreadable notices that name the customer. Resolve their case, then ask again.")
            List<String> noticesKept) {}

    /** A request that opened an order. It has details of its own, which the payer's payments copy. */
    private record Opening(Order order, String id) {}

    public Erased payment(String merchant, PaymentId payment, Caller caller) {
        Order order = orderReader.ofPayment(merchant, payment).order();
        List<Opening> openings = order.chosenUnder(payment).stream()
                .map(spec -> new Opening(order, spec.id()))
                .toList();
        return erase(merchant, openings, List.of(payment.value()), List.of(), Set.of(), caller);
    }

    public Erased order(String merchant, OrderName name, Caller caller) {
        Order order = orderReader.named(merchant, name).order();
        return erase(
                merchant,
                order.openings().stream()
                        .map(spec -> new Opening(order, spec.id()))
                        .toList(),
                order.payments().stream().map(payment -> payment.id().value()).toList(),
                List.of(),
                Set.of(),
                caller);
    }

    /**
     * Every order, payment and saved card with the id, the address or the number, and the notices of no payment that hold
     * either of those two. Any id that is found with the address or the number is the same customer's.
     */
    public Erased customer(
            String merchant, @Nullable String id, @Nullable String email, @Nullable String phone, Caller caller) {
        List<BiFunction<Field<String>, Field<String>, Condition>> matches = new ArrayList<>();
        List<String> mentions = new ArrayList<>();
        if (email != null) {
            String address = TypedText.trimmed(Fields.name("email", email));
            if (!address.matches("[^\\s@]+@[^\\s@]+")) {
                throw new InvalidField("email", "must be an e-mail address");
            }
            // Payments from before addresses were cleaned hold them as they were typed.
            for (String form : new HashSet<>(List.of(email.strip(), address, Emails.cleaned(address)))) {
                matches.add((emails, phones) -> DSL.lower(emails).eq(DSL.lower(form)));
            }
            mentions.addAll(List.of(address, Form.escape(address)));
        }
        if (phone != null) {
            String number = Phones.normalize(Fields.name("phone", phone).strip());
            matches.add((emails, phones) -> phones.in(Phones.storedForms(phone.strip())));
            if (number.length() >= Mentions.PHONE_ENDING) {
                mentions.add(number.substring(number.length() - Mentions.PHONE_ENDING));
            }
        }
        if (matches.isEmpty() && id == null) {
            throw new InvalidField("email", "is required, unless phone or id is given");
        }
        BiFunction<Field<String>, Field<String>, Condition> matching = (emails, phones) -> DSL.falseCondition()
                .or(DSL.or(matches.stream()
                        .map(match -> match.apply(emails, phones))
                        .toList()));
        Set<String> ids = new HashSet<>(database.read(sql -> sql.fetchValues(DSL.select(PAYMENT_DETAILS.CUSTOMER_ID)
                .from(PAYMENT_DETAILS)
                .where(
                        PAYMENT_DETAILS.MERCHANT.eq(merchant),
                        matching.apply(PAYMENT_DETAILS.EMAIL, PAYMENT_DETAILS.PHONE))
                .union(DSL.select(ORDER_DETAILS.CUSTOMER_ID)
                        .from(ORDER_DETAILS)
                        .where(
                                ORDER_DETAILS.MERCHANT.eq(merchant),
                                matching.apply(ORDER_DETAILS.EMAIL, ORDER_DETAILS.PHONE)))
                .union(DSL.select(PAYMENT_METHODS.CUSTOMER)
                        .from(PAYMENT_METHODS)
                        .where(
                                PAYMENT_METHODS.MERCHANT.eq(merchant),
                                matching.apply(PAYMENT_METHODS.EMAIL, PAYMENT_METHODS.PHONE))))));
        ids.add(Fields.optionalName("id", id));
        ids.remove(null);
        // The orders are read first: once one is seen closed, no payer can add a payment that the second read would
        // miss.
        List<Opening> openings = database
                .read(sql -> sql.fetch(
                        ORDER_DETAILS,
                        ORDER_DETAILS.MERCHANT.eq(merchant),
                        matching.apply(ORDER_DETAILS.EMAIL, ORDER_DETAILS.PHONE).or(ORDER_DETAILS.CUSTOMER_ID.in(ids))))
                .stream()
                .map(row -> new Opening(
                        orderReader
                                .load(merchant, new StreamId(row.getOrderId()))
                                .order(),
                        row.getId()))
                .toList();
        List<String> payments = database.read(sql -> sql.fetchValues(DSL.select(PAYMENT_DETAILS.PAYMENT_ID)
                .from(PAYMENT_DETAILS)
                .where(
                        PAYMENT_DETAILS.MERCHANT.eq(merchant),
                        matching.apply(PAYMENT_DETAILS.EMAIL, PAYMENT_DETAILS.PHONE)
                                .or(PAYMENT_DETAILS.CUSTOMER_ID.in(ids)))
                .orderBy(PAYMENT_DETAILS.PAYMENT_ID)));
        return erase(merchant, openings, payments, mentions, ids, caller);
    }

    public JobResult eraseLaterBodies(Job<Task.EraseBodies> job) {
        database.write(sql -> new RawBodies(sql, job.merchant())
                .deleteOf(List.of(job.task().payment().value())));
        return JobResult.FINISHED;
    }

    private Erased erase(
            String merchant,
            List<Opening> openings,
            List<String> payments,
            List<String> mentions,
            Set<String> customers,
            Caller caller) {
        openings.forEach(Erasures::requireNotInUse);
        Map<String, Order> orders = new LinkedHashMap<>();
        payments.forEach(payment -> orders.put(
                payment, orderReader.ofPayment(merchant, new PaymentId(payment)).order()));
        orders.forEach(Erasures::requireNoCheckoutToMake);
        // This comes first, under each order's lock: an earlier notice is erased below, and a later one by a job.
        orders.forEach((payment, order) -> Batcher.await(writer.submit(
                order, new PaymentCommands.Erase(new PaymentId(payment)), new Caller(caller.actor(), null))));
        List<String> loose = new LooseBodies(database).holding(merchant, mentions);
        Erased erased = database.write(sql -> {
            blank(sql, merchant, openings.stream().map(Opening::id).toList(), payments, caller);
            RawBodies bodies = new RawBodies(sql, merchant);
            Map<String, String> kept = bodies.awaitingPersonAmong(loose);
            int count = bodies.deleteOf(payments)
                    + bodies.delete(loose.stream()
                            .filter(body -> !kept.containsKey(body))
                            .toList());
            return new Erased(
                    payments,
                    openings.stream()
                            .map(opening -> opening.order().name().value())
                            .distinct()
                            .toList(),
                    methods.removeAll(sql, merchant, PAYMENT_METHODS.CUSTOMER.in(customers)),
                    count,
                    List.copyOf(kept.values()));
        });
        LOG.atInfo()
                .addKeyValue("merchant", merchant)
                .addKeyValue("payment", String.join(",", payments))
                .log("{} erased a customer's details and {} raw bodies", caller.actor(), erased.bodiesErased());
        return erased;
    }

    private static void requireNotInUse(Opening opening) {
        Order order = opening.order();
        if ((order.status() == Order.Status.OPEN || order.status() == Order.Status.AUTHORIZED)
                && order.spec().filter(spec -> spec.id().equals(opening.id())).isPresent()) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    "the open order " + order.name() + " still needs its details; cancel it first");
        }
    }

    private static void requireNoCheckoutToMake(String id, Order order) {
        Payment payment = order.payment(new PaymentId(id));
        if (!payment.hasCheckout() && order.status(payment) == Payment.Status.PENDING) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    "the gateway still needs the details of " + id + "; cancel it, or try again soon");
        }
    }

    private void blank(DSLContext sql, String merchant, List<String> openings, List<String> payments, Caller caller) {
        sql.update(ORDER_DETAILS)
                .setNull(ORDER_DETAILS.CUSTOMER_ID)
                .setNull(ORDER_DETAILS.NAME)
                .setNull(ORDER_DETAILS.EMAIL)
                .setNull(ORDER_DETAILS.PHONE)
                .setNull(ORDER_DETAILS.DESCRIPTION)
                .setNull(ORDER_DETAILS.RETURN_URL)
                .setNull(ORDER_DETAILS.METADATA)
                .where(ORDER_DETAILS.MERCHANT.eq(merchant), ORDER_DETAILS.ID.in(openings))
                .execute();
        sql.update(PAYMENT_DETAILS)
                .setNull(PAYMENT_DETAILS.CUSTOMER_ID)
                .setNull(PAYMENT_DETAILS.NAME)
                .setNull(PAYMENT_DETAILS.EMAIL)
                .setNull(PAYMENT_DETAILS.PHONE)
                .setNull(PAYMENT_DETAILS.DESCRIPTION)
                .setNull(PAYMENT_DETAILS.RETURN_URL)
                .setNull(PAYMENT_DETAILS.METADATA)
                .where(PAYMENT_DETAILS.MERCHANT.eq(merchant), PAYMENT_DETAILS.PAYMENT_ID.in(payments))
                .execute();
        Instant now = environment.now();
        Writes writes = new Writes();
        writes.insertNew(
                ERASURES,
                Stream.concat(openings.stream(), payments.stream())
                        .map(id -> new ErasuresRecord()
                                .setErasedAt(now)
                                .setMerchant(merchant)
                                .setPaymentId(id)
                                .setActor(caller.actor()))
                        .toList());
        writes.execute(sql);
    }
}

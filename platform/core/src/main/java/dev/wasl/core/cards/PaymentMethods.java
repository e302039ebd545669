package dev.wasl.core.cards;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_METHODS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.PaymentMethodsRecord;
import dev.wasl.core.secrets.EncryptedColumn;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.SavedCards;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.SelectConditionStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A merchant's saved cards. A token leaves here only on its way to a plugin. */
public final class PaymentMethods {
    public static final EncryptedColumn<PaymentMethodsRecord> TOKEN =
            new EncryptedColumn<>(PAYMENT_METHODS.TOKEN, row -> "card " + row.getMerchant() + " " + row.getId());

    /** Each import reads them all, to see whether it has the token already. */
    private static final int MAX_IMPORTS_PER_CUSTOMER = 100;

    private final Database database;
    private final Environment environment;
    private final CardReader reader;

    public PaymentMethods(Database database, Environment environment) {
        this.database = database;
        this.environment = environment;
        this.reader = new CardReader(database);
    }

    /**
     * A card that a new payment can name.
     *
     * @param referenceSalt its account's, which backups hold
     */
    public record Chargeable(PaymentMethodView view, int account, String referenceSalt) {}

    /** @param removed whether it only waits for its gateway to be told */
    public record Stored(SavedCards.Card card, int account, boolean removed) {}

    /** Importing a token that the customer has already gives that card again. */
    public PaymentMethodView importToken(Merchant merchant, NewPaymentMethod request) {
        String provider = Fields.name("provider", request.provider());
        String customer = Fields.name("customer", request.customer());
        SavedCards.Card card = request.card();
        GatewayAccount<?> account = merchant.accounts().get(provider);
        if (account == null) {
            throw new InvalidField(
                    "provider",
                    "must be one of "
                            + merchant.accounts().keySet().stream().sorted().toList());
        }
        checkToken(account, card.token());
        environment.encryption().requireKey();
        account.registration().admitPayment();
        return get(merchant.id(), database.write(sql -> {
            Checkouts.Customer owner = new Checkouts.Customer(null, null, null, customer);
            List<PaymentMethodsRecord> others = lock(sql, account, customer);
            return findToken(others, card).map(PaymentMethodsRecord::getId).orElseGet(() -> {
                if (others.size() >= MAX_IMPORTS_PER_CUSTOMER) {
                    throw new Rejection(
                            Rejection.Code.INVALID_STATE,
                            "a customer can have at most " + MAX_IMPORTS_PER_CUSTOMER
                                    + " cards at one provider; remove some");
                }
                return insert(sql, account, owner, card);
            });
        }));
    }

    private static <S> void checkToken(GatewayAccount<S> account, Secret token) {
        account.masking(token).check(() -> {
            account.provider()
                    .savedCards()
                    .orElseThrow(() -> new InvalidField("provider", "cannot charge saved cards"))
                    .checkToken(account.settings(), token);
            return true;
        });
    }

    /** Stores a card that a checkout saved, unless the customer has it already, and returns its id. */
    public String save(
            DSLContext sql,
            GatewayAccount<?> account,
            String customer,
            Checkouts.Customer details,
            SavedCards.Card card) {
        return findToken(lock(sql, account, customer), card)
                .map(PaymentMethodsRecord::getId)
                .orElseGet(() -> insert(sql, account, details, card));
    }

    /** The customer's cards at the account. Nobody else adds one until the transaction ends. */
    private static List<PaymentMethodsRecord> lock(DSLContext sql, GatewayAccount<?> account, String customer) {
        sql.execute("select pg_advisory_xact_lock(hashtextextended(?, 0))", "cards " + account.id() + " " + customer);
        return sql.fetch(
                PAYMENT_METHODS,
                PAYMENT_METHODS.MERCHANT.eq(account.merchant()),
                PAYMENT_METHODS.CUSTOMER.eq(customer),
                PAYMENT_METHODS.ACCOUNT_ID.eq(account.id()));
    }

    private Optional<PaymentMethodsRecord> findToken(List<PaymentMethodsRecord> rows, SavedCards.Card card) {
        return rows.stream().filter(row -> tokenOf(row).equals(card.token())).findFirst();
    }

    private String insert(DSLContext sql, GatewayAccount<?> account, Checkouts.Customer owner, SavedCards.Card card) {
        PaymentMethodsRecord row = new PaymentMethodsRecord()
                .setMerchant(account.merchant())
                .setId(environment.ids().next("pm"))
                .setAccountId(account.id())
                .setCustomer(owner.id())
                .setEmail(owner.email())
                .setPhone(owner.phone())
                .setBrand(card.brand())
                .setLastFour(card.lastFour())
                .setExpires(card.expires() == null ? null : card.expires().toString())
                .setCreatedAt(environment.now())
                .setRemoved(false);
        sql.executeInsert(
                TOKEN.write(environment.encryption(), row, card.token().reveal()));
        return row.getId();
    }

    /** Without a customer, all of the merchant's. */
    public Page<PaymentMethodView> list(
            String merchant, @Nullable String customer, @Nullable Sort sort, Page.Request page) {
        Condition whose =
                customer == null ? DSL.noCondition() : PAYMENT_METHODS.CUSTOMER.eq(Fields.name("customer", customer));
        return database.read(sql -> page.fetch(select(sql, merchant).and(whose), PAYMENT_METHODS.ID, sort))
                .map(row -> view(row.into(PAYMENT_METHODS), row.get(ACCOUNTS.PROVIDER)));
    }

    public PaymentMethodView get(String merchant, String id) {
        return find(merchant, id)
                .orElseThrow(() -> Rejection.notFound("payment method"))
                .view();
    }

    public Optional<Chargeable> find(String merchant, String id) {
        return reader.find(merchant, id)
                .filter(row -> !row.card().getRemoved())
                .map(row -> new Chargeable(
                        view(row.card(), row.account().getProvider()),
                        row.account().getId(),
                        row.account().getReferenceSalt()));
    }

    private static SelectConditionStep<Record> select(DSLContext sql, String merchant) {
        return sql.select(PAYMENT_METHODS.fields())
                .select(ACCOUNTS.PROVIDER)
                .from(PAYMENT_METHODS)
                .join(ACCOUNTS)
                .on(ACCOUNTS.ID.eq(PAYMENT_METHODS.ACCOUNT_ID))
                .where(PAYMENT_METHODS.MERCHANT.eq(merchant), PAYMENT_METHODS.REMOVED.isFalse());
    }

    private static PaymentMethodView view(PaymentMethodsRecord card, String provider) {
        return new PaymentMethodView(
                card.getId(),
                provider,
                card.getCustomer(),
                card.getBrand(),
                card.getLastFour(),
                card.getExpires(),
                card.getCreatedAt());
    }

    /** With its token, for a call to its gateway. */
    public Optional<Stored> reveal(String merchant, String id) {
        return reader.find(merchant, id)
                .map(CardReader.Row::card)
                .map(row -> new Stored(
                        new SavedCards.Card(
                                tokenOf(row),
                                row.getBrand(),
                                row.getLastFour(),
                                row.getExpires() == null ? null : YearMonth.parse(row.getExpires())),
                        row.getAccountId(),
                        row.getRemoved()));
    }

    private Secret tokenOf(PaymentMethodsRecord row) {
        return new Secret(TOKEN.read(environment.encryption(), row));
    }

    /** A charge of it that is still queued fails. Returns the card as it was. */
    public PaymentMethodView remove(String merchant, String id) {
        PaymentMethodView card = get(merchant, id);
        database.write(sql -> removeAll(sql, merchant, PAYMENT_METHODS.ID.eq(id)));
        return card;
    }

    /** Blanks the cards, queues their deletion at their gateways, and returns their ids. */
    public List<String> removeAll(DSLContext sql, String merchant, Condition which) {
        List<PaymentMethodsRecord> rows = sql.update(PAYMENT_METHODS)
                .set(PAYMENT_METHODS.REMOVED, true)
                .setNull(PAYMENT_METHODS.CUSTOMER)
                .setNull(PAYMENT_METHODS.EMAIL)
                .setNull(PAYMENT_METHODS.PHONE)
                .setNull(PAYMENT_METHODS.BRAND)
                .setNull(PAYMENT_METHODS.LAST_FOUR)
                .where(PAYMENT_METHODS.MERCHANT.eq(merchant), PAYMENT_METHODS.REMOVED.isFalse(), which)
                .returning()
                .fetch();
        Writes writes = new Writes();
        NewJob.insert(
                writes,
                rows.stream()
                        .map(row -> new NewJob(
                                merchant,
                                row.getId(),
                                Lane.of(Lane.Kind.SWEEPS, row.getAccountId()).name(),
                                new Task.DeleteCard(row.getId()),
                                environment.now(),
                                null))
                        .toList(),
                environment.now());
        writes.execute(sql);
        return rows.stream().map(PaymentMethodsRecord::getId).sorted().toList();
    }

    /** Whether a payment on it has not ended, so that its gateway may still need the token. */
    public boolean isInUse(String merchant, String id) {
        return database.read(sql -> sql.fetchExists(DSL.selectOne()
                .from(PAYMENT_DETAILS)
                .join(PAYMENTS)
                .on(PAYMENTS.MERCHANT.eq(PAYMENT_DETAILS.MERCHANT), PAYMENTS.ID.eq(PAYMENT_DETAILS.PAYMENT_ID))
                .where(
                        PAYMENT_DETAILS.MERCHANT.eq(merchant),
                        PAYMENT_DETAILS.PAYMENT_METHOD.eq(id),
                        PAYMENTS.STATUS.in("pending", "authorized"))));
    }

    /** Drops what is left of a removed card. */
    public void delete(String merchant, String id) {
        database.write(
                sql -> sql.deleteFrom(PAYMENT_METHODS).where(is(merchant, id)).execute());
    }

    private static Condition is(String merchant, String id) {
        return PAYMENT_METHODS.MERCHANT.eq(merchant).and(PAYMENT_METHODS.ID.eq(id));
    }
}

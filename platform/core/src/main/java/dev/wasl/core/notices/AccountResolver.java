package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Event;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.schema.tables.records.PaymentReferencesRecord;
import dev.wasl.core.store.Commit;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.support.Excerpt;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Notice;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the account whose secret signed a notice. Among many, the owner of the reference that it claims is tried
 * first, so the cost does not grow with their number.
 *
 * <p>Stored accounts may share a secret, since refusing one would tell that another merchant has it. The claim then chooses among those for which the notice is genuine, and seniority settles the rest.
 */
public final class AccountResolver implements AutoCloseable {
    private static final KeyedQuery<String, PaymentReferencesRecord> FIND =
            KeyedQuery.find(PAYMENT_REFERENCES, Columns.of(PAYMENT_REFERENCES.REFERENCE, reference -> reference));

    /** Up to this many, trying each secret is cheaper than asking the database. A verifier may call, so it never is. */
    private static final int FEW = 8;

    private static final int MAX_CLAIMS = 4;

    /** If there is no signer, the suspects are the accounts that it seemed to be for. */
    record Search(@Nullable GatewayAccount<?> signer, List<GatewayAccount<?>> suspects) {}

    private final Supplier<Merchants> merchants;
    private final Batcher<String, List<Integer>> owners;
    /** Most notices come within minutes of their payment's creation, and often to the same host. */
    private final Cache<String, Integer> recent =
            Caffeine.newBuilder().maximumSize(200_000).executor(Runnable::run).build();

    public AccountResolver(Database database, Supplier<Merchants> merchants) {
        this.merchants = merchants;
        this.owners = new Batcher<>("wasl-owners", 8192, batch -> {
            List<String> references =
                    batch.stream().map(item -> item.input()).distinct().toList();
            Map<String, List<Integer>> found = database.read(sql -> FIND.fetch(sql, references)).stream()
                    .filter(row -> row.getPaymentId() != null)
                    .collect(Collectors.groupingBy(
                            PaymentReferencesRecord::getReference,
                            Collectors.mapping(PaymentReferencesRecord::getAccountId, Collectors.toList())));
            batch.forEach(item -> item.result().complete(found.getOrDefault(item.input(), List.of())));
        });
    }

    public void remember(Commit commit) {
        for (StoredEvent recorded : commit.events()) {
            if (recorded.event() instanceof Event.PaymentCreated created
                    && created.reference() != null
                    && merchants
                            .get()
                            .account(created.spec().account())
                            .filter(this::isOneOfMany)
                            .isPresent()) {
                recent.put(created.reference(), created.spec().account());
            }
        }
    }

    private boolean isOneOfMany(GatewayAccount<?> account) {
        return merchants.get().accountsOf(account.pluginId()).size() > FEW;
    }

    /** @param accounts in the order of {@link GatewayAccount#BY_SENIORITY} */
    Search find(List<GatewayAccount<?>> accounts, NoticeCheck check, Notice notice) {
        if (accounts.size() == 1) {
            return new Search(signerAmong(accounts, check, notice), accounts);
        }
        if (accounts.size() <= FEW && !accounts.get(0).hasVerifier()) {
            List<GatewayAccount<?>> signers =
                    accounts.stream().filter(check::isGenuineFor).toList();
            if (signers.isEmpty()) {
                return new Search(null, claimedOwners(accounts, notice, this::storedOwners));
            }
            if (signers.size() == 1
                    || signers.stream()
                                    .filter(account -> account.isRecipient(notice))
                                    .count()
                            <= 1) {
                return new Search(signers.size() == 1 ? signers.get(0) : signerAmong(signers, check, notice), signers);
            }
        }
        List<GatewayAccount<?>> claimed = List.of();
        for (Function<String, List<Integer>> source :
                List.<Function<String, List<Integer>>>of(this::recentOwners, this::storedOwners)) {
            claimed = claimedOwners(accounts, notice, source);
            GatewayAccount<?> signer = signerAmong(claimed, check, notice);
            if (signer != null && signer.isRecipient(notice)) {
                return new Search(signer, claimed);
            }
        }
        return new Search(
                accounts.get(0).guard().searches().call(() -> signerAmong(askable(accounts), check, notice)), claimed);
    }

    /**
     * The accounts to try for a notice that names no payment of theirs. A verifier may call, so stored accounts are
     * asked only while they are few, and never at a server of their own, which could take any merchant's notice.
     */
    private static List<GatewayAccount<?>> askable(List<GatewayAccount<?>> accounts) {
        return !accounts.get(0).hasVerifier() || haveOneMerchant(accounts)
                ? accounts
                : accounts.stream()
                        .filter(account ->
                                account.stored() == null || (accounts.size() <= FEW && !account.vouchesForItself()))
                        .toList();
    }

    private static boolean haveOneMerchant(List<GatewayAccount<?>> accounts) {
        return accounts.stream()
                .allMatch(account -> account.merchant().equals(accounts.get(0).merchant()));
    }

    /** Of accounts that share a secret, the one that a signed field names; failing that, the first. */
    private static @Nullable GatewayAccount<?> signerAmong(
            List<GatewayAccount<?>> accounts, NoticeCheck check, Notice notice) {
        GatewayAccount<?> first = null;
        for (GatewayAccount<?> account : accounts) {
            if (check.isGenuineFor(account)) {
                if (accounts.size() == 1 || account.isRecipient(notice)) {
                    return account;
                }
                first = first == null ? account : first;
            }
        }
        return first;
    }

    private List<GatewayAccount<?>> claimedOwners(
            List<GatewayAccount<?>> accounts, Notice notice, Function<String, List<Integer>> source) {
        GatewayAccount<?> any = accounts.get(0);
        List<String> claims;
        try {
            claims = any.guarded(() -> any.provider().claimedReferences(notice));
        } catch (Malformed e) {
            return List.of();
        }
        Merchants current = merchants.get();
        boolean oneMerchant = haveOneMerchant(accounts);
        List<GatewayAccount<?>> claimed = claims.stream()
                .limit(MAX_CLAIMS)
                .filter(claim -> claim.equals(Excerpt.of(claim)))
                .flatMap(claim -> source.apply(claim).stream())
                .distinct()
                .flatMap(id -> current.account(id).stream())
                .filter(account -> account.pluginId().equals(any.pluginId())
                        && (!oneMerchant || account.merchant().equals(any.merchant())))
                .sorted(GatewayAccount.BY_SENIORITY)
                .collect(Collectors.toList());
        if (!claimed.stream().allMatch(GatewayAccount::vouchesForItself)) {
            claimed.removeIf(GatewayAccount::vouchesForItself);
        }
        return claimed;
    }

    /** A stored merchant can track another's reference. If it may have the other's secret too, only the database shows both owners. */
    private List<Integer> recentOwners(String reference) {
        Merchants current = merchants.get();
        return Optional.ofNullable(recent.getIfPresent(reference))
                .flatMap(current::account)
                .filter(account ->
                        account.stored() == null || (!account.hasVerifier() && !current.sharesSigningSecret(account)))
                .map(account -> List.of(account.id()))
                .orElse(List.of());
    }

    private List<Integer> storedOwners(String reference) {
        return Batcher.await(owners.submit(reference));
    }

    @Override
    public void close() {
        owners.close();
    }
}

package dev.wasl.server.onboarding;

import dev.wasl.core.database.Database;
import dev.wasl.core.onboarding.Author;
import dev.wasl.core.onboarding.Change;
import dev.wasl.core.onboarding.MerchantChanges;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.onboarding.StoredMerchant;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.StoredConfig;
import dev.wasl.server.deployment.Deployer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one change to a stored merchant: reads it, validates the result as a host would, commits it, and serves it. */
public final class MerchantEditor {
    private static final Logger LOG = LoggerFactory.getLogger(MerchantEditor.class);
    private static final int MAX_ATTEMPTS = 8;
    private static final int MAX_URL_LENGTH = 2000;

    /** The part that is the merchant's own keys, as against an account or its endpoints. */
    static final String PROFILE = "";

    private final MerchantStore store;
    private final MerchantChanges changes;
    private final Deployer deployer;
    private final AddressGuard guard;
    private final Runnable refresh;
    /** One host's changes to a merchant take turns, so that only other hosts can make one start again. */
    private final List<Object> locks = Stream.generate(Object::new).limit(64).toList();

    public MerchantEditor(
            MerchantStore store, MerchantChanges changes, Deployer deployer, AddressGuard guard, Runnable refresh) {
        this.store = store;
        this.changes = changes;
        this.deployer = deployer;
        this.guard = guard;
        this.refresh = refresh;
    }

    MerchantStore store() {
        return store;
    }

    Deployer deployer() {
        return deployer;
    }

    AddressGuard guard() {
        return guard;
    }

    String allowedUrl(String field, String url) {
        Fields.text(field, url, MAX_URL_LENGTH);
        guard.requireAllowedUrl(field, url);
        return url;
    }

    void refresh() {
        refresh.run();
    }

    StoredMerchant find(String id) {
        return store.find(id).orElseThrow(() -> Rejection.notFound("merchant"));
    }

    /** The same, for work that needs its secrets. */
    StoredMerchant findReadable(String id) {
        StoredMerchant merchant = find(id);
        if (merchant.unreadable() != null) {
            throw new Rejection(Rejection.Code.OVERLOADED, merchant.unreadable());
        }
        return merchant;
    }

    MerchantChanges.Saved create(Author author, Supplier<Change> creation) {
        // A merchant that was made now could not be read once the right key is back.
        deployer.current().wrongSecretsKey().ifPresent(reason -> {
            throw new Rejection(Rejection.Code.OVERLOADED, reason);
        });
        return served(changes.commit(author, () -> {
                    Change change = creation.get();
                    if (deployer.current()
                            .config()
                            .merchants()
                            .containsKey(change.after().id())) {
                        throw MerchantChanges.taken(change.after().id());
                    }
                    refuse(deployer.trial(change.after()).faults(), PROFILE);
                    return change;
                })
                .orElseThrow());
    }

    /** @param part the path of the account or the endpoints that it is about, or {@link #PROFILE} */
    MerchantChanges.Saved edit(String id, String part, Author author, Function<StoredMerchant, Change> edit) {
        synchronized (locks.get(Math.floorMod(id.hashCode(), locks.size()))) {
            for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
                StoredMerchant before = findReadable(id);
                Optional<MerchantChanges.Saved> saved =
                        changes.commit(author, () -> validated(before, edit.apply(before), part));
                if (saved.isPresent()) {
                    return served(saved.get());
                }
            }
        }
        throw new Rejection(Rejection.Code.OVERLOADED, "the merchant is being changed by other requests; try again");
    }

    /** A fault that another part had already, such as an account whose plugin is missing, must not stop a key being revoked. */
    private Change validated(StoredMerchant before, Change change, String part) {
        List<Fault> faults = deployer.trial(change.after()).faults();
        if (!faults.isEmpty()) {
            List<Fault> earlier = deployer.trial(before).faults();
            refuse(
                    faults.stream()
                            .filter(fault -> !earlier.contains(fault)
                                    || fault.part().equals("merchants." + before.id() + "." + part))
                            .toList(),
                    part);
        }
        return change;
    }

    private static void refuse(List<Fault> faults, String part) {
        if (!faults.isEmpty()) {
            throw Fields.together(faults.stream()
                    .map(fault -> StoredConfig.invalidField(fault, part))
                    .toList());
        }
    }

    /** The change has committed, and its answer may hold a key that is shown only once, so nothing here may fail it. */
    private MerchantChanges.Saved served(MerchantChanges.Saved saved) {
        try {
            refresh.run();
        } catch (DataAccessException e) {
            LOG.warn("A change to a stored merchant will be taken up later: {}", Database.describe(e));
        }
        return saved;
    }
}

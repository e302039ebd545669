package dev.wasl.server.console;

import dev.wasl.core.operators.Invitations;
import dev.wasl.core.operators.Member;
import dev.wasl.core.operators.Members;
import dev.wasl.server.config.Operator;
import dev.wasl.server.deployment.Deployment;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Everyone who may log in: the file's operators and the stored members. Where both have a name, the file's wins. */
public record Operators(Supplier<Deployment> deployment, Members members) {
    public List<Operator> inFile() {
        return deployment.get().config().operators();
    }

    public boolean isEmpty() {
        return inFile().isEmpty() && members.isEmpty();
    }

    public Optional<Operator> named(String name) {
        return inFile(operator -> operator.name().equals(name))
                .or(() -> members.named(name).flatMap(this::active));
    }

    public Optional<Operator> withId(String id) {
        return inFile(operator -> operator.id().equals(id))
                .or(() -> members.withId(id).flatMap(this::active));
    }

    Optional<Operator> withCredential(String credential) {
        return inFile(operator -> operator.credential().equals(credential))
                .or(() -> members.withId(credential.split(" ", 2)[0])
                        .flatMap(this::active)
                        .filter(operator -> operator.credential().equals(credential)));
    }

    public boolean fileHasNameLike(String name) {
        return inFile(operator -> Invitations.folded(operator.name()).equals(Invitations.folded(name)))
                .isPresent();
    }

    /** A partner that is taken out of the file loses its staff's access along with its keys. */
    private Optional<Operator> active(Member member) {
        return member.team()
                        .partner()
                        .map(deployment.get().config().partners()::containsKey)
                        .orElse(true)
                ? Optional.of(Operator.of(member))
                : Optional.empty();
    }

    private Optional<Operator> inFile(Predicate<Operator> wanted) {
        return inFile().stream().filter(wanted).findFirst();
    }
}

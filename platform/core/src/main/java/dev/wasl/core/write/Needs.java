package dev.wasl.core.write;

import dev.wasl.core.order.Intent;
import dev.wasl.core.rules.Command;
import dev.wasl.spi.notice.Finding;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a batch's inputs name, and so what it must lock or read before it decides anything. */
final class Needs {
    final Set<ReferenceKey> references = new HashSet<>();
    final Set<ReferenceKey> leads = new HashSet<>();
    final SortedSet<Name> orders = new TreeSet<>();
    final SortedSet<Name> newOrders = new TreeSet<>();
    /** By merchant. */
    final List<Map.Entry<String, Intent>> newPayments = new ArrayList<>();

    final List<Evidence> evidence = new ArrayList<>();
    final List<Map.Entry<ReferenceKey, Finding>> findings = new ArrayList<>();

    Needs(List<Input> inputs, Copies copies) {
        for (Input input : inputs) {
            if (input instanceof Input.Heard heard && copies.isDiscarded(heard.evidence())) {
                // Only looked up, since locking a reference would store it.
                heard.findings().stream()
                        .flatMap(finding ->
                                Stream.concat(finding.references().stream(), Stream.ofNullable(finding.lead())))
                        .forEach(reference -> leads.add(heard.evidence().reference(reference)));
            } else if (input instanceof Input.Heard heard) {
                evidence.add(heard.evidence());
                heard.findings().forEach(finding -> add(heard.evidence(), finding));
            } else if (input instanceof Input.Ordered ordered) {
                add(ordered);
            }
        }
    }

    private void add(Evidence source, Finding finding) {
        finding.references().forEach(reference -> references.add(source.reference(reference)));
        findings.add(Map.entry(source.reference(finding.references().get(0)), finding));
        if (finding.lead() != null) {
            leads.add(source.reference(finding.lead()));
        }
    }

    private void add(Input.Ordered ordered) {
        Name order = new Name(ordered.merchant(), ordered.order());
        orders.add(order);
        boolean minted = ordered.command() instanceof Command.RenewCheckout;
        if (ordered.command() instanceof Command.Create create) {
            newOrders.add(order);
            newPayments.add(Map.entry(ordered.merchant(), create.intent()));
            minted = create.intent().gatewayReference() == null;
        }
        // Nobody else has seen a reference that Wasl has just made up, so nothing can be parked under it.
        if (!minted) {
            references.addAll(ordered.references());
        }
    }
}

package dev.wasl.core.store;

import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Subscription;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Makes a published event's deliveries: one job for each endpoint that wants it, the merchant's or its partner's. */
record EventFanOut(Environment environment, Instant now) {
    List<NewJob> deliveriesOf(StoredEvent event) {
        String merchant = event.stream().merchant();
        String type = event.type().code();
        Merchants merchants = environment.merchants().get();
        List<NewJob> jobs = new ArrayList<>();
        for (String subscriber : merchants.subscribersTo(merchant)) {
            for (Subscription absent : merchants.absentSubscriptions(subscriber)) {
                if (absent.eventType().equals(type)) {
                    jobs.add(delivery(event, absent.endpoint(), Lane.missed(absent)));
                }
            }
            for (Endpoint endpoint : merchants.endpointsOf(subscriber)) {
                if (endpoint.events().contains(type)) {
                    jobs.add(delivery(event, endpoint.id(), Lane.deliveries(merchant, endpoint.id())));
                }
            }
        }
        return jobs;
    }

    private NewJob delivery(StoredEvent event, String endpoint, Lane lane) {
        Task task = new Task.Deliver(endpoint, event.stream().id(), event.sequence());
        return new NewJob(event.stream().merchant(), environment.ids().next("job"), lane.name(), task, now, null);
    }
}

set local search_path = wasl;

-- The event types that each endpoint has asked for, and when a host last had that in its configuration.
create table subscriptions (
    merchant   text collate "C" not null,
    endpoint   text collate "C" not null,
    event_type text collate "C" not null,
    seen_at    timestamptz not null,
    primary key (merchant, endpoint, event_type)
);

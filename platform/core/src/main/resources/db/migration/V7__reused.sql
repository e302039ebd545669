set local search_path = wasl;

-- Whether the request that first used the key changed anything.
alter table idempotency_keys add column changed boolean not null default true;

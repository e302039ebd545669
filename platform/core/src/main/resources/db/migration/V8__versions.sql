set local search_path = wasl;

-- The version of a job's stored form, and of the posting rules that made an event's entries.
alter table jobs add column version integer not null default 1;
alter table events add column postings integer not null default 1;

-- An entry need not come from a charge.
alter table entries alter payment_id drop not null, alter transaction_id drop not null;

-- Every idempotency key is in one table.
insert into idempotency_keys (merchant, key, fingerprint, stream, sequence, subject)
select merchant, left(encode(sha256(convert_to(merchant || ' ' || idempotency_key, 'UTF8')), 'hex'), 32), fingerprint, id, 0, id
from reconciliations where idempotency_key is not null and status <> 'reading';

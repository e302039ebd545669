set local search_path = wasl;

-- A merchant's day of entries, summed, so that a report need not add them up again. Entries are only ever added, so a
-- day's rows are current exactly when their `entries` add up to the day's count. Any of them may be deleted.
create table ledger_days (
    merchant   text collate "C" not null,
    starts_at  timestamptz not null,
    ends_at    timestamptz not null,
    account_id integer not null,
    kind       text not null,
    debit      text not null,
    credit     text not null,
    currency   text not null,
    amount     bigint not null,
    entries    bigint not null,
    primary key (merchant, starts_at, ends_at, account_id, kind, debit, credit, currency)
);

set local search_path = wasl;

-- A projection of each payout's stream. The lock is its account's row.
create table payouts (
    merchant     text collate "C" not null,
    id           text collate "C" not null,
    sequence     integer not null,
    account_id   integer not null,
    reference    text collate "C",
    status       text not null,
    amount       bigint not null,
    currency     text not null,
    sent_at      timestamptz not null,
    deposited_at timestamptz,
    data         json not null,
    primary key (merchant, id)
);
create unique index payouts_by_reference on payouts (merchant, account_id, reference) where status <> 'cancelled';
create index payouts_by_time on payouts (merchant, sent_at, id);

-- What the gateway says a payout paid for, in the currency that it settles in. Money that left the account is negative.
create table payout_lines (
    merchant       text collate "C" not null,
    account_id     integer not null,
    reference      text collate "C" not null,
    transaction_id text collate "C" not null,
    type           text collate "C" not null,
    amount         bigint not null,
    fee            bigint not null,
    tax            bigint not null,
    currency       text not null,
    primary key (merchant, account_id, reference, transaction_id, type)
);
create index payout_lines_by_transaction on payout_lines (transaction_id, merchant);

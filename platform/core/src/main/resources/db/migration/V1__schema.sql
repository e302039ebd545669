-- Events are the truth. Orders, payments, charges, refunds and cases are projections of them, kept for locks, lists
-- and unique indexes. Every key has the merchant, so that tables can be distributed by it. There are no foreign keys:
-- one code path writes these rows together, and `wasl verify` checks them against the events.
-- Ids sort by time, in the "C" collation. Where nothing lists a merchant's rows, the id comes first in the key, so that
-- one comparison places it.

-- Flyway sets this for the session, which a pooler in transaction mode does not keep.
set local search_path = wasl;

create table merchants (
    id   text collate "C" primary key,
    live boolean not null
);

-- A simulated account is another account than the real one, so that its money never mixes with the gateway's.
create table accounts (
    id        integer generated always as identity primary key,
    merchant  text collate "C" not null references merchants,
    provider  text not null,
    simulated boolean not null,
    identity  text not null,
    unique (merchant, provider, simulated)
);

-- History

-- A stream is an order's id, or the id of a case that belongs to no order. The cause is a notice's id.
create table events (
    merchant    text collate "C" not null,
    stream      text collate "C" not null,
    sequence    integer not null,
    id          text collate "C" not null,
    type        text not null,
    version     integer not null,
    actor       text not null,
    cause       text,
    recorded_at timestamptz not null,
    data        json not null,
    primary key (stream, merchant, sequence)
);

-- One row is one transfer, so the ledger balances by construction. An entry that touches a wallet also carries its
-- place in that wallet and the wallet's balances after it: a checkpoint, written under the wallet's lock.
create table entries (
    merchant        text collate "C" not null,
    stream          text collate "C" not null,
    sequence        integer not null,
    leg             integer not null,
    kind            text not null,
    debit           text not null,
    credit          text not null,
    amount          bigint not null check (amount > 0),
    currency        text not null,
    account_id      integer not null,
    payment_id      text collate "C" not null,
    transaction_id  text collate "C" not null,
    occurred_at     timestamptz not null,
    booked_at       timestamptz not null,
    wallet          text collate "C",
    wallet_position bigint,
    wallet_balances json,
    fee_id          text,
    primary key (stream, merchant, sequence, leg)
);
create index entries_by_time on entries (merchant, occurred_at);
create index entries_of_fees on entries (merchant, transaction_id) where fee_id is not null;
create unique index entries_by_wallet on entries (merchant, wallet, wallet_position) where wallet is not null;

-- Notices and inquiry answers. The id is a hash of the account and the bytes, so a repeat is stored once.
create table notices (
    merchant    text collate "C" not null,
    id          text collate "C" not null,
    account_id  integer not null,
    source      text not null,
    sha256      text not null,
    altered     boolean not null,
    body_id     text collate "C" not null,
    problem     text,
    received_at timestamptz not null,
    primary key (merchant, id)
);
create index notices_unreadable on notices (merchant, account_id, id) where problem is not null;

create table payment_notices (
    merchant   text collate "C" not null,
    payment_id text collate "C" not null,
    notice_id  text collate "C" not null,
    primary key (merchant, payment_id, notice_id)
);

-- Public events, numbered after their commit so that a reader who follows the positions misses none.
create table feed (
    merchant text collate "C" not null,
    type     text collate "C" not null,
    position bigint not null,
    event_id text collate "C" not null,
    stream   text collate "C" not null,
    sequence integer not null,
    primary key (merchant, type, position),
    unique (event_id, merchant)
);
create sequence feed_positions;

create table deliveries (
    merchant     text collate "C" not null,
    id           text collate "C" not null,
    event_id     text collate "C" not null,
    event_type   text not null,
    stream       text collate "C" not null,
    sequence     integer not null,
    endpoint     text not null,
    attempt      integer not null,
    outcome      text not null,
    answer       text not null,
    attempted_at timestamptz not null,
    primary key (merchant, id)
);
create index deliveries_by_stream on deliveries (stream, merchant);
create index deliveries_failed on deliveries (merchant, id) where outcome <> 'delivered';

-- Who erased whose details. The time comes first because hosts ask only for the latest.
create table erasures (
    erased_at  timestamptz not null,
    merchant   text collate "C" not null,
    payment_id text collate "C" not null,
    actor      text not null,
    primary key (erased_at, merchant, payment_id)
);

create table restores (
    restored_at timestamptz primary key
);

create function refuse_change() returns trigger language plpgsql as $$
begin
    raise exception '% is append-only', tg_table_name;
end $$;

do $$
declare
    history text;
begin
    foreach history in array array['events', 'entries', 'notices', 'payment_notices', 'feed', 'deliveries', 'erasures', 'restores'] loop
        execute format('create trigger append_only before update or delete or truncate on %I '
                       'for each statement execute function refuse_change()', history);
    end loop;
end $$;

-- Personal data, in rows of its own so that it can be erased

-- A usual body stays in its row, uncompressed: compressing it costs a fifth of the throughput.
create table notice_bodies (
    merchant text collate "C" not null,
    id       text collate "C" not null,
    headers  json not null,
    query    text not null,
    body     bytea not null,
    primary key (merchant, id)
) with (toast_tuple_target = 8160);
create trigger never_edited before update on notice_bodies for each statement execute function refuse_change();

-- The token opens the payer's page, where no merchant is known yet.
create table payment_details (
    merchant    text collate "C" not null,
    payment_id  text collate "C" not null,
    token       text collate "C" not null,
    name        text,
    email       text,
    phone       text collate "C",
    description text,
    return_url  text,
    metadata    json,
    primary key (merchant, payment_id),
    unique (token, merchant)
);
create index details_by_email on payment_details (merchant, lower(email), payment_id) where email is not null;
create index details_by_phone on payment_details (merchant, phone, payment_id) where phone is not null;

-- Projections

-- The row is the order's lock. Its terms are null until its first payment.
create table orders (
    merchant       text collate "C" not null,
    name           text collate "C" not null,
    id             text collate "C" not null,
    sequence       integer not null,
    amount         bigint,
    currency       text,
    wallet         text,
    applied_charge text,
    primary key (merchant, name)
) with (fillfactor = 80);

create table payments (
    merchant   text collate "C" not null,
    id         text collate "C" not null,
    order_id   text collate "C" not null,
    account_id integer not null,
    status     text collate "C" not null,
    amount     bigint not null,
    currency   text not null,
    code       text collate "C",
    created_at timestamptz not null,
    primary key (merchant, id)
);
-- Most payments end paid, and the primary key finds those as fast.
create index payments_by_status on payments (merchant, status, id) where status <> 'paid';
create index payments_by_code on payments (merchant, code) where code is not null;

create table charges (
    merchant       text collate "C" not null,
    transaction_id text collate "C" not null,
    account_id     integer not null,
    payment_id     text collate "C" not null,
    order_id       text collate "C" not null,
    state          text not null,
    amount         bigint not null,
    currency       text not null,
    primary key (transaction_id, merchant, account_id)
);
create unique index charges_one_applied on charges (order_id, merchant) where state = 'applied';

create table refunds (
    merchant   text collate "C" not null,
    id         text collate "C" not null,
    payment_id text collate "C" not null,
    order_id   text collate "C" not null,
    origin     text not null,
    status     text not null,
    gateway_id text,
    amount     bigint not null,
    currency   text not null,
    primary key (merchant, id)
);
create index refunds_by_gateway_id on refunds (merchant, gateway_id) where gateway_id is not null;

-- The topic says what a case is about; trouble that repeats while its case is open only raises the count.
create table cases (
    merchant    text collate "C" not null,
    id          text collate "C" not null,
    stream      text collate "C" not null,
    kind        text not null,
    topic       text collate "C" not null,
    status      text not null,
    data        json not null,
    occurrences integer not null,
    alerted_at  timestamptz,
    primary key (merchant, id)
);
create unique index cases_one_open on cases (merchant, topic) where status = 'open';
create index cases_by_topic on cases (merchant, topic);
create index cases_by_status on cases (merchant, status, id);
create index cases_unalerted on cases (merchant) where alerted_at is null;

-- The daily report's sums, for the console, folded from the feed in the background. A day is the merchant's. Money counts on
-- the day that it moved; `started` and `paid` count payments on the day that they were created.
create table daily_tallies (
    merchant   text collate "C" not null,
    day        date not null,
    account_id integer not null,
    currency   text not null,
    gross      bigint not null,
    refunds    bigint not null,
    fees       bigint not null,
    disputes   bigint not null,
    held       bigint not null,
    started    bigint not null,
    paid       bigint not null,
    primary key (merchant, day, account_id, currency)
);

-- How far the feed has been tallied.
create table tally_marks (
    merchant text collate "C" not null,
    type     text collate "C" not null,
    position bigint not null,
    primary key (merchant, type)
);

-- An event that has entries and is not in the feed, until it is tallied.
create table untallied_events (
    merchant text collate "C" not null,
    stream   text collate "C" not null,
    sequence integer not null,
    primary key (merchant, stream, sequence)
);

create table last_notices (
    merchant    text collate "C" not null,
    account_id  integer not null,
    received_at timestamptz not null,
    primary key (merchant, account_id)
);

-- Operators

-- Only the token's hash is kept. The credential stands for the name and password hash that opened the session.
create table operator_sessions (
    token_hash text collate "C" primary key,
    credential text not null,
    opened_at  timestamptz not null,
    seen_at    timestamptz not null
);

-- The key is a hash, since people type passwords into the box for the name.
create table login_attempts (
    key      text collate "C" primary key,
    attempts integer not null,
    since    timestamptz not null
);
create index login_attempts_by_age on login_attempts (since);

-- Who did what. The form's key makes a form that is sent twice one action.
create table operator_actions (
    merchant text collate "C" not null,
    id       text collate "C" not null,
    form_key text collate "C",
    operator text not null,
    address  text not null,
    action   text not null,
    subject  text not null,
    detail   text not null,
    acted_at timestamptz not null,
    primary key (merchant, id),
    unique (merchant, form_key)
);
create trigger append_only before update or delete or truncate on operator_actions
    for each statement execute function refuse_change();

-- Reconciliation

-- One comparison of one account's day. Whoever starts work on it takes the next `turn`, which stops any earlier worker.
create table reconciliations (
    merchant        text collate "C" not null,
    id              text collate "C" not null,
    account_id      integer not null,
    provider        text not null,
    day             date not null,
    source          text not null,
    actor           text not null,
    status          text not null,
    turn            integer not null default 0,
    next_page       text,
    lines           bigint not null default 0,
    outside         bigint not null default 0,
    compared        bigint not null default 0,
    matched         bigint not null default 0,
    repaired        bigint not null default 0,
    differences     bigint not null default 0,
    totals          json,
    problem         text,
    idempotency_key text collate "C",
    fingerprint     text,
    created_at      timestamptz not null,
    finished_at     timestamptz,
    primary key (merchant, id),
    unique (merchant, idempotency_key)
);
create index reconciliations_by_day on reconciliations (merchant, day, account_id);

-- The gateway's side of a run, until it ends. A row without an amount marks a movement that only Wasl has.
create table reconciliation_lines (
    merchant     text collate "C" not null,
    run          text collate "C" not null,
    charge       text collate "C" not null,
    type         text not null,
    movement     text,
    leads        text,
    amount       bigint,
    currency     text,
    fee          bigint,
    fee_currency text,
    occurred_at  timestamptz
);
create index reconciliation_lines_by_charge on reconciliation_lines (merchant, run, charge);

create table reconciliation_differences (
    merchant       text collate "C" not null,
    run            text collate "C" not null,
    position       bigint not null,
    kind           text not null,
    type           text not null,
    transaction_id text not null,
    payment_id     text,
    ours           bigint,
    our_currency   text,
    theirs         bigint,
    their_currency text,
    asked          boolean not null,
    primary key (merchant, run, position)
);
create index reconciliation_differences_asked on reconciliation_differences (merchant, run) where asked;

-- What a gateway said it returned of a charge on a day, once matched. Wasl may have booked it days later.
create table matched_returns (
    merchant       text collate "C" not null,
    transaction_id text collate "C" not null,
    account_id     integer not null,
    type           text not null,
    day            date not null,
    amount         bigint not null,
    primary key (merchant, transaction_id, account_id, type, day)
);

-- Working state

-- A row without a payment is the lock for parking and linking. Once linked, it never changes.
-- The reference comes first because a notice names it before its account is known.
create table payment_references (
    reference  text collate "C" not null,
    account_id integer not null,
    merchant   text collate "C" not null,
    payment_id text collate "C",
    order_name text collate "C",
    primary key (reference, account_id, merchant)
);

-- A finding that matches no payment waits here, once under each of its references.
create table parked_findings (
    reference  text collate "C" not null,
    account_id integer not null,
    merchant   text collate "C" not null,
    notice_id  text collate "C" not null,
    finding    json not null,
    reported   boolean not null,
    parked_at  timestamptz not null,
    primary key (reference, account_id, merchant, notice_id)
);
create index parked_unreported on parked_findings (merchant, account_id, parked_at) where not reported;

-- The row is the wallet's lock, and nothing else.
create table wallets (
    merchant text collate "C" not null,
    name     text collate "C" not null,
    primary key (merchant, name)
);

-- The answer is not stored but pointed at, so that it holds no personal data.
create table idempotency_keys (
    merchant    text collate "C" not null,
    key         text collate "C" not null,
    fingerprint text not null,
    stream      text collate "C" not null,
    sequence    integer not null,
    subject     text not null,
    primary key (key, merchant)
);

-- The public events of one commit, waiting for their places in the feed.
create table unnumbered_events (
    id     bigint generated always as identity primary key,
    events json not null
);

-- Claiming a job pushes `due` ahead as its lease. `harmless` counts up to the last attempt that certainly did nothing.
create table jobs (
    merchant   text collate "C" not null,
    id         text collate "C" not null,
    lane       text collate "C" not null,
    topic      text collate "C",
    kind       text not null,
    task       json not null,
    due        timestamptz not null,
    attempts   integer not null,
    harmless   integer not null,
    created_at timestamptz not null,
    primary key (id, merchant)
);
create index jobs_by_lane on jobs (lane, due);
-- A job leaves this index when it is first claimed, so a hint that arrives during an inquiry schedules another.
create unique index jobs_one_waiting on jobs (merchant, topic) where topic is not null and attempts = 0;

-- When each account's next request may leave, shared by all hosts. Losing it costs one early request.
create unlogged table call_pacing (
    account_id integer primary key,
    next_at    timestamptz not null
);

-- The busy tables are read by key or along an index, so a small sample will do. At the usual size, analysing them
-- takes a tenth of the processor in a rush.
do $$
declare
    target record;
begin
    for target in
        select attrelid::regclass as name, attname from pg_attribute
        where attnum > 0 and attrelid = any(array[
            'events', 'entries', 'notices', 'payment_notices', 'feed', 'deliveries', 'notice_bodies', 'payment_details', 'orders',
            'payments', 'charges', 'payment_references', 'idempotency_keys', 'unnumbered_events', 'jobs']::regclass[])
    loop
        execute format('alter table %s alter %I set statistics 5', target.name, target.attname);
    end loop;
end $$;

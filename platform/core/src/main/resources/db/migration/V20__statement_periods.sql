set local search_path = wasl;

-- A run covers the days from `day` to `last_day`, which is null where an earlier release made it. Wasl's movements from
-- `covers_from` to `covers_to` must be listed, if they are of a type that the `coverage` includes.
alter table reconciliations
    add column last_day     date,
    add column covers_from  timestamptz,
    add column covers_to    timestamptz,
    add column coverage     text,
    add column layout       text,
    add column skipped      bigint not null default 0,
    add column others       bigint not null default 0,
    add column payouts      bigint not null default 0,
    add column fees_booked  bigint not null default 0,
    add column fees_changed bigint not null default 0,
    add column fees         json;

-- The tax is in the fee's currency. An alias is an id that has yet to be replaced by its charge's.
alter table reconciliation_lines
    add column tax              bigint,
    add column settled          bigint,
    add column settled_currency text,
    add column payout           text,
    add column alias            boolean;

-- The last three are for a fee that is held, so that it can be booked once a person accepts it.
alter table reconciliation_differences
    add column day         date,
    add column fee_id      text,
    add column tax         bigint,
    add column occurred_at timestamptz;

-- The days on which a run found differences, with the topics of their cases.
create table reconciliation_cases (
    merchant text collate "C" not null,
    run      text collate "C" not null,
    day      date not null,
    topic    text collate "C" not null,
    primary key (merchant, run, day, topic)
);
create index reconciliation_cases_by_topic on reconciliation_cases (merchant, topic);

insert into reconciliation_cases
select r.merchant, r.id, r.day,
       'reconciliation/' || r.account_id || '/' || d.type || '/' || d.transaction_id
           || '/' || coalesce(d.ours || d.our_currency, 'nullnull') || '/' || coalesce(d.theirs || d.their_currency, 'nullnull')
from reconciliations r join reconciliation_differences d on d.merchant = r.merchant and d.run = r.id
where r.differences between 1 and 20 and d.kind <> 'unanswered'
union
select r.merchant, r.id, r.day, c.topic
from reconciliations r
join cases c on c.merchant = r.merchant and c.topic like 'reconciliation/' || r.account_id || '/' || to_char(r.day, 'YYYY-MM-DD') || '/%'
where r.differences > 20;

-- Other ids that a gateway's files use for a charge.
create table charge_aliases (
    merchant       text collate "C" not null,
    account_id     integer not null,
    alias          text collate "C" not null,
    transaction_id text collate "C" not null,
    primary key (alias, merchant, account_id)
);

-- The columns that an operator chose for files with one header. The source is a provider, or a bank's statements.
create table statement_layouts (
    merchant text collate "C" not null,
    source   text collate "C" not null,
    header   text collate "C" not null,
    layout   json not null,
    saved_at timestamptz not null,
    primary key (merchant, source, header)
);

-- A file, in parts, for the few minutes in which an operator chooses its columns. Any host may serve the next page.
create unlogged table waiting_files (
    merchant text collate "C" not null,
    id       text collate "C" not null,
    part     integer not null,
    content  bytea not null,
    kept_at  timestamptz not null,
    primary key (merchant, id, part)
);

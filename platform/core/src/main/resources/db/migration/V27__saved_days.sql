set local search_path = wasl;

-- The days whose sums of a source, `entries` or `payments`, are saved. Any of these rows may be deleted.
create table saved_days (
    merchant  text collate "C" not null,
    source    text collate "C" not null,
    starts_at timestamptz not null,
    ends_at   timestamptz not null,
    primary key (merchant, source, starts_at, ends_at)
);

delete from ledger_days;

-- The payments that were created on a day, and how many of them have been paid.
create table payment_days (
    merchant   text collate "C" not null,
    starts_at  timestamptz not null,
    ends_at    timestamptz not null,
    account_id integer not null,
    currency   text not null,
    started    bigint not null,
    paid       bigint not null,
    primary key (merchant, starts_at, ends_at, account_id, currency)
);

-- A source has changed at a time that a saved day may cover. A day is saved only two hours after its end, so a change to
-- the last hour needs no row here, and for a usual payment no trigger fires. They are triggers so that one clock decides,
-- and so that hosts of the previous release leave these rows too.
create table late_changes (
    merchant text collate "C" not null,
    source   text collate "C" not null,
    dated_at timestamptz not null
);
create index late_changes_by_time on late_changes (merchant, source, dated_at);

create function note_late_change() returns trigger language plpgsql as $$
begin
    if tg_table_name = 'entries' then
        insert into wasl.late_changes values (new.merchant, 'entries', new.occurred_at);
    else
        insert into wasl.late_changes values (new.merchant, 'payments', new.created_at);
    end if;
    return null;
end $$;

create trigger added_late after insert on entries for each row
    when (new.occurred_at < now() - interval '1 hour') execute function note_late_change();
create trigger added_late after insert on payments for each row
    when (new.created_at < now() - interval '1 hour') execute function note_late_change();
create trigger paid_late after update of status on payments for each row
    when (new.created_at < now() - interval '1 hour'
        and (old.status = any('{paid,refunded}')) <> (new.status = any('{paid,refunded}')))
    execute function note_late_change();

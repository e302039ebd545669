set local search_path = wasl;

-- The names and layout that many bodies share, which deflate is given as a preset dictionary. It holds no values.
create table body_dictionaries (
    id      bigint primary key,
    content bytea not null
);
create trigger append_only before update or delete or truncate on body_dictionaries
    for each statement execute function refuse_change();

-- Once a row is compressed, its headers, query and body are null, and `size` is what they came to.
-- A loose body belongs to no payment, so an erasure finds it by `mentions`: hashes of the addresses and numbers in it.
alter table notice_bodies
    alter headers drop not null,
    alter query drop not null,
    alter body drop not null,
    add column loose      boolean not null default false,
    add column mentions   integer[],
    add column size       integer,
    add column dictionary bigint,
    add column compressed bytea;

-- A row may be compressed, once. What it says never changes.
drop trigger never_edited on notice_bodies;
create trigger never_edited before update on notice_bodies for each row
    when ((new.merchant, new.id) <> (old.merchant, old.id)
        or (old.compressed is not null or new.compressed is null)
        and (new.headers::text, new.query, new.body, new.dictionary, new.compressed)
            is distinct from (old.headers::text, old.query, old.body, old.dictionary, old.compressed))
    execute function refuse_change();

update notice_bodies set loose = true from notices
where (notice_bodies.merchant, notice_bodies.id) = (notices.merchant, notices.body_id)
  and not exists (select from payment_notices where merchant = notices.merchant and notice_id = notices.id);

-- A host of the previous release does not say, so all that it stores is searched.
alter table notice_bodies alter loose set default true;

create index bodies_unindexed on notice_bodies (merchant, id) where loose and mentions is null;
create index bodies_by_mention on notice_bodies using gin (mentions) with (gin_pending_list_limit = 256) where mentions is not null;
alter table notice_bodies alter mentions set statistics 5, alter compressed set statistics 0;

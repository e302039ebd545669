set local search_path = wasl;

-- A table's sample is as large as the greediest of its columns and index expressions asks for, so one that is added to
-- a busy table needs this setting too.
do $$
declare
    target record;
begin
    for target in
        with busy as (
            select unnest(array[
                'events', 'entries', 'notices', 'payment_notices', 'feed', 'deliveries', 'notice_bodies', 'payment_details', 'orders',
                'order_details', 'payments', 'charges', 'payment_references', 'idempotency_keys', 'unnumbered_events', 'jobs']::regclass[]) as id)
        select format('alter table %s alter %I set statistics 5', id, attname) as statement
        from busy join pg_attribute on attrelid = id
        where attnum > 0 and not attisdropped and coalesce(attstattarget, -1) < 0
        union all
        select format('alter index %s alter %s set statistics 5', indexrelid::regclass, attnum)
        from busy join pg_index on indrelid = id join pg_attribute on attrelid = indexrelid
        where indkey[attnum - 1] = 0
    loop
        execute target.statement;
    end loop;
end $$;

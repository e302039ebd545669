-- What Wasl needs to notice by itself that the database may have gone back in time.

set local search_path = wasl;

-- One row: where this data was last known to be whole. It describes the server, so backups leave it out.
-- `recovered_at` is the last restore whose cases have been opened.
create table database_lineage (
    only_row     boolean primary key default true check (only_row),
    identity     text not null,
    backup_end   bigint,
    recovered_at timestamptz
);

-- The identity changes with any copy, dump, point-in-time recovery or promotion, and with no restart or crash.
-- It needs no special rights. What a managed server refuses to show is left out.
create function current_lineage(out identity text, out backup_end bigint, out wal_position bigint)
language plpgsql as $$
declare
    system_id bigint;
    timeline  text;
begin
    begin
        system_id := (pg_control_system()).system_identifier;
    exception when insufficient_privilege or undefined_function or feature_not_supported then
        null;
    end;
    begin
        -- The flushed position, since a crash may take back what was only written.
        wal_position := pg_current_wal_flush_lsn() - '0/0';
        -- The control file learns of a promotion only at the next checkpoint, and the file's name shows it at once.
        timeline := left(pg_walfile_name(pg_current_wal_insert_lsn()), 8);
        -- A base backup keeps its timeline, but its log ends exactly at the end of a segment.
        -- With archive_timeout, so does the log of an idle server that crashed.
        if current_setting('archive_mode') = 'off' or current_setting('archive_timeout') = '0' then
            select replayed into backup_end from (select pg_last_wal_replay_lsn() - '0/0') recovery(replayed)
            where replayed % pg_size_bytes(current_setting('wal_segment_size')) = 0;
        end if;
    exception when insufficient_privilege or undefined_function or feature_not_supported
            or object_not_in_prerequisite_state then
        null;
    end;
    identity := format('system %s, timeline %s, database %s, table %s', system_id, timeline,
        (select oid from pg_database where datname = current_database()), to_regclass('wasl.database_lineage')::oid);
end $$;

insert into database_lineage (identity, backup_end, recovered_at)
select identity, backup_end, (select max(restored_at) from restores) from current_lineage();

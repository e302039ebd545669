set local search_path = wasl;

-- A merchant that was made through the API or the console. Its outline is all that is no secret, and its secrets are
-- encrypted. Each change takes the next version of the whole table, so a host asks for the rows past the last it saw.
create table stored_merchants (
    id         text collate "C" primary key,
    partner    text collate "C",
    version    bigint not null unique,
    created_at timestamptz not null,
    outline    json not null,
    secrets    bytea not null,
    logo       bytea
);
create index stored_merchants_by_partner on stored_merchants (partner, id);

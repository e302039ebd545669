-- Numbers that a plugin must never use twice, such as a bank's trace numbers. Hosts take them in blocks.

set local search_path = wasl;

create table counters (
    account_id integer not null,
    name       text collate "C" not null,
    last_taken bigint not null,
    primary key (account_id, name)
);

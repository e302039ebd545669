set local search_path = wasl;

-- A payer's latest return from the gateway, and whether the gateway has answered an inquiry that began after it.
create table payer_returns (
    merchant    text collate "C" not null,
    payment_id  text collate "C" not null,
    number      bigint not null,
    returned_at timestamptz not null,
    answered    boolean not null,
    hints       text[] not null,
    primary key (merchant, payment_id)
);

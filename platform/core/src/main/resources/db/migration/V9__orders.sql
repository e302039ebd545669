set local search_path = wasl;

-- Why an unpaid order takes no more money: `cancelled` or `expired`.
alter table orders add column closure text collate "C";
create index orders_by_id on orders (merchant, id);
create index orders_closed on orders (merchant, closure, id) where closure is not null;

-- The personal data of each request that opened an order. The token opens the payer's page, where no merchant is known yet.
create table order_details (
    merchant text collate "C" not null,
    id text collate "C" not null,
    order_id text collate "C" not null,
    token text collate "C" not null,
    name text,
    email text,
    phone text collate "C",
    description text,
    return_url text,
    metadata json,
    primary key (merchant, id)
);
create index order_details_by_token on order_details (token);
create index order_details_by_email on order_details (merchant, lower(email)) where email is not null;
create index order_details_by_phone on order_details (merchant, phone) where phone is not null;

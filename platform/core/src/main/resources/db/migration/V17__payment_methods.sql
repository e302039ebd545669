set local search_path = wasl;

-- A saved card. The token is encrypted. `email` and `phone` are those of the payment that saved it, so that an erasure finds it.
-- A removed card keeps nothing but its token, and that only until the gateway has been told.
create table payment_methods (
    merchant   text collate "C" not null,
    id         text collate "C" not null,
    account_id integer not null references accounts,
    token      bytea not null,
    customer   text collate "C",
    email      text,
    phone      text collate "C",
    brand      text,
    last_four  text,
    expires    text,
    created_at timestamptz not null,
    removed    boolean not null,
    primary key (merchant, id)
);
create index payment_methods_by_customer on payment_methods (merchant, customer, id);
create index payment_methods_by_email on payment_methods (merchant, lower(email)) where email is not null;
create index payment_methods_by_phone on payment_methods (merchant, phone) where phone is not null;

-- A saved card's charge has a reference that can be derived again after a restore. This keeps it apart from that of any
-- other installation which uses the same gateway account.
alter table accounts add column reference_salt text not null default gen_random_uuid()::text;

alter table payment_details add column customer_id text collate "C", add column payment_method text collate "C";
create index details_by_customer on payment_details (merchant, customer_id) where customer_id is not null;
create index details_by_payment_method on payment_details (merchant, payment_method) where payment_method is not null;

alter table order_details add column customer_id text collate "C";
create index order_details_by_customer on order_details (merchant, customer_id) where customer_id is not null;

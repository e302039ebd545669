set local search_path = wasl;

-- Calls about a payment that left no other trace: those that failed, and a person's inquiries.
create table gateway_calls (
    merchant   text collate "C" not null,
    payment_id text collate "C" not null,
    id         text collate "C" not null,
    kind       text not null,
    problem    text,
    called_at  timestamptz not null,
    primary key (merchant, payment_id, id)
);

create index cases_open_by_payment on cases (merchant, (data ->> 'payment')) where status = 'open';

set local search_path = wasl;

-- An account's identity, and its merchant's mode, are fixed only once it is used. The gateway's id is the gateway's own
-- answer to whose keys these are, and the fingerprint stands for the keys that were last accepted.
alter table accounts
    add column used             boolean not null default false,
    add column gateway_id       text,
    add column keys_fingerprint text;

update accounts set used = true
where exists (select from payments where merchant = accounts.merchant and account_id = accounts.id)
   or exists (select from notices where merchant = accounts.merchant and account_id = accounts.id);

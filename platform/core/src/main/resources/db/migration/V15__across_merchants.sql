set local search_path = wasl;

-- A partner reads one feed of all its merchants. The column is copied from stored_merchants, where it never changes.
alter table feed add column partner text collate "C";
create index feed_by_partner on feed (partner, type, position) where partner is not null;

-- Cases are few, so a partner's are found by walking them in order.
create index cases_in_order on cases (id, merchant);
create index open_cases_in_order on cases (id, merchant) where status = 'open';

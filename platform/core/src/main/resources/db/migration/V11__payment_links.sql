set local search_path = wasl;

-- A search of payment links reads each link's description, and no other order's.
create index order_details_by_order on order_details (order_id, merchant);

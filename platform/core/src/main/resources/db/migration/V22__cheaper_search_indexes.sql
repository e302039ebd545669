set local search_path = wasl;

-- The same two functions in PL/pgSQL, which keeps its plans. An SQL function is parsed again by every statement that
-- writes to an index on it.
create or replace function searchable(text) returns text language plpgsql immutable strict parallel safe as $$
begin
    return regexp_replace(
        case when octet_length($1) = length($1) then lower($1 collate "C") else translate(
            lower($1 collate "C"),
            'ÀÁÂÃÄÅàáâãäåÇçÈÉÊËèéêëÌÍÎÏìíîïÑñÒÓÔÕÖòóôõöÙÚÛÜùúûüأإآٱىیةک' || '٠١٢٣٤٥٦٧٨٩' || '۰۱۲۳۴۵۶۷۸۹' || U&'\0640\064B\064C\064D\064E\064F\0650\0651\0652\200C\200D\200E\200F\00A0',
            'aaaaaaaaaaaacceeeeeeeeiiiiiiiinnoooooooooouuuuuuuuااااييهك' || '0123456789' || '0123456789') end,
        '[ -/:-@[-`{-~]', '', 'g');
end $$;

create or replace function trigrams(text) returns text[] language plpgsql immutable strict parallel safe as $$
declare
    parts text[] := '{}';
begin
    for start in 1 .. length($1) - 2 loop
        parts[start] := substr($1, start, 3);
    end loop;
    return parts;
end $$;

-- An order's row changes with each event, and most changes entered its name in the index again. An event never changes.
drop index orders_by_trigrams;
create index events_by_order_trigrams on events using gin ((trigrams(searchable(data #>> '{intent,order}')) collate "C"))
    with (gin_pending_list_limit = 256) where type = 'payment.created';

drop index events_by_card;
create index events_by_card on events (
    merchant, (data #>> '{charge,last_four}'), (data #>> '{charge,amount,minor}'), (data #>> '{charge,key,payment}') collate "C"
) where type in ('payment.paid', 'payment.mismatch', 'payment.surplus') and data #>> '{charge,last_four}' is not null;

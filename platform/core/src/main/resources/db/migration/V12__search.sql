set local search_path = wasl;

-- Text as a caller says it: without case, accents, spaces or punctuation, and with one form for the Arabic letters and
-- digits that people write in several. It depends on no locale and needs no extension.
create function searchable(text) returns text language sql immutable strict parallel safe as $$
    select regexp_replace(
        case when octet_length($1) = length($1) then lower($1 collate "C") else translate(
            lower($1 collate "C"),
            'ÀÁÂÃÄÅàáâãäåÇçÈÉÊËèéêëÌÍÎÏìíîïÑñÒÓÔÕÖòóôõöÙÚÛÜùúûüأإآٱىیةک' || '٠١٢٣٤٥٦٧٨٩' || '۰۱۲۳۴۵۶۷۸۹' || U&'\0640\064B\064C\064D\064E\064F\0650\0651\0652\200C\200D\200E\200F\00A0',
            'aaaaaaaaaaaacceeeeeeeeiiiiiiiinnoooooooooouuuuuuuuااااييهك' || '0123456789' || '0123456789') end,
        '[ -/:-@[-`{-~]', '', 'g')
$$;

create function trigrams(text) returns text[] language sql immutable strict parallel safe as $$
    select array(select substr($1, start, 3) from generate_series(1, length($1) - 2) start)
$$;

-- A short pending list keeps each merge, which a writer waits for, to a few milliseconds.
create index orders_by_trigrams on orders using gin ((trigrams(searchable(name)) collate "C")) with (gin_pending_list_limit = 256);
create index details_by_trigrams on payment_details using gin ((trigrams(searchable(name)) collate "C"))
    with (gin_pending_list_limit = 256) where name is not null;

-- An Egyptian mobile is stored in one form. Any other number may have been typed in several.
create index details_by_phone_ending on payment_details (merchant, right(searchable(phone), 7)) where phone not like '+201%';

create index events_by_card on events (
    merchant, (data #>> '{charge,last_four}'), (data #>> '{charge,amount,minor}'), (data #>> '{charge,key,payment}') collate "C"
) where type in ('payment.paid', 'payment.mismatch', 'payment.surplus');
create index events_by_dispute on events (merchant, searchable(data #>> '{dispute,id}'))
    where type in ('dispute.opened', 'dispute.updated', 'dispute.closed');

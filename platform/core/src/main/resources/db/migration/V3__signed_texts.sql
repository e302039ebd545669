-- What the copies of one signed text have used so far. The id is a hash of the account and the text, and the row is
-- the lock for its copies. A notice with nothing unsigned in its body or query has no row, unless it is a hint.
create table signed_texts (
    merchant text collate "C" not null,
    id       text collate "C" not null,
    usage    json not null,
    primary key (merchant, id)
);

-- Operators who joined by invitation. A team is a merchant's id, "partner:" and a partner's id, or "*".
create table members (
    id            text collate "C" primary key,
    name          text collate "C" not null unique,
    folded_name   text collate "C" not null unique,
    password_hash text not null,
    team          text collate "C" not null,
    role          text not null,
    joined_at     timestamptz not null
);
create index members_by_team on members (team, id);

-- One-time links. With a member, it resets that member's login. Without an inviter, the server's owner made it.
create table invitations (
    id         text collate "C" primary key,
    token_hash text collate "C" not null unique,
    team       text collate "C" not null,
    role       text not null,
    name       text not null,
    member     text collate "C",
    inviter    text collate "C",
    first      boolean not null,
    expires_at timestamptz not null
);
create index invitations_by_team on invitations (team, id);

-- For members and for the file's operators. The secret is encrypted, and the recovery codes are hashes.
create table second_factors (
    operator       text collate "C" primary key,
    secret         bytea not null,
    last_step      bigint not null,
    recovery_codes text[] not null
);

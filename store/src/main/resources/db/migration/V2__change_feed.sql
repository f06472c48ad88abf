-- Every committed change to products or the banner takes the next version, in commit order and with no gaps,
-- and leaves the names of what it touched. Instances poll these two tables.
create table catalog_version (
    only_row boolean primary key default true check (only_row),
    version  bigint not null
);
insert into catalog_version (version) values (0);

create table catalog_changes (
    id       bigint generated always as identity primary key,
    version  bigint unique,
    subjects text[] -- null stands for everything
);

create function note_catalog_change() returns trigger
language plpgsql security definer set search_path from current as $$
declare
    most_rows constant integer := 1000;
    most_statements constant integer := 100;
    statements integer := coalesce(nullif(current_setting('storefront.noted', true), ''), '0')::integer + 1;
    touched text[] := '{}';
begin
    if statements > most_statements then
        return null; -- this transaction has already said "everything"
    end if;

    if tg_table_name = 'banner' then
        touched := '{banner}';
    elsif tg_op = 'TRUNCATE' then
        touched := null;
    else
        if tg_op <> 'INSERT' then
            touched := array(select unnest(array['product:' || id, 'price:' || sku])
                             from (select id, sku from old_rows limit most_rows + 1) changed);
        end if;
        if tg_op <> 'DELETE' then
            touched := touched || array(select unnest(array['product:' || id, 'price:' || sku])
                                        from (select id, sku from new_rows limit most_rows + 1) changed);
        end if;
        if cardinality(touched) = 0 then
            return null;
        end if;
        touched := case when cardinality(touched) <= 2 * most_rows then touched || '{listing}'::text[] end;
    end if;

    if touched is null or statements = most_statements then
        touched := null;
        statements := most_statements;
    end if;
    perform set_config('storefront.noted', statements::text, true);
    insert into catalog_changes (subjects) values (touched);
    return null;
end $$;

-- Runs at commit, so writers hold the version's row lock only while they commit.
create function number_catalog_change() returns trigger
language plpgsql security definer set search_path from current as $$
declare
    kept constant integer := 1000;
    taken bigint;
begin
    update catalog_version set version = version + 1 returning version into taken;
    update catalog_changes set version = taken where id = new.id;
    delete from catalog_changes where version = taken - kept;
    return null;
end $$;

create constraint trigger number_change after insert on catalog_changes deferrable initially deferred
    for each row execute function number_catalog_change();
create trigger note_insert after insert on products referencing new table as new_rows
    for each statement execute function note_catalog_change();
create trigger note_update after update on products referencing old table as old_rows new table as new_rows
    for each statement execute function note_catalog_change();
create trigger note_delete after delete on products referencing old table as old_rows
    for each statement execute function note_catalog_change();
create trigger note_truncate after truncate on products
    for each statement execute function note_catalog_change();
create trigger note_change after insert or update or delete or truncate on banner
    for each statement execute function note_catalog_change();

-- Bulk loaders often set session_replication_role, which silences ordinary triggers.
alter table catalog_changes enable always trigger number_change;
alter table products
    enable always trigger note_insert, enable always trigger note_update,
    enable always trigger note_delete, enable always trigger note_truncate;
alter table banner enable always trigger note_change;

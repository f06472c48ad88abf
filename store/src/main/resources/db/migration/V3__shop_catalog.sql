-- What tells a variant from others with its handle, such as 'Blue / XL'. Imports match on it.
alter table products add column options text not null default '';

-- The contents that each file had when the command line last imported it.
create table imported_files (
    path   text primary key,
    sha256 text not null
);

-- Sorted lists. Each also runs backwards for the descending order, which keeps imports to few indexes.
-- Each index on category has a collation of its own, or Postgres would sometimes read another one and sort.
create index products_by_price on products (price_cents, id) where published;
create index products_by_category_and_price on products (category collate "C", price_cents, id) where published;
create index products_by_category_and_popularity on products (category collate "POSIX", popularity, id)
    where published;
create index products_by_handle on products (handle) where handle <> '';
create index products_featured on products (popularity desc, id) where published and featured;

-- The greatest of these is never below a product's id. An index holds a running import's rows long before they are
-- visible; with this bound a scan steps over them without fetching each one to find that out.
create table product_id_bounds (id bigint not null);
create index product_id_bounds_by_id on product_id_bounds (id);
insert into product_id_bounds select coalesce(max(id), 0) from products;

create function raise_product_id_bound() returns trigger
language plpgsql security definer set search_path from current as $$
begin
    insert into product_id_bounds select max(id) from new_rows having max(id) > (select max(id) from product_id_bounds);
    return null;
end $$;
create trigger bound_on_insert after insert on products referencing new table as new_rows
    for each statement execute function raise_product_id_bound();
create trigger bound_on_update after update on products referencing new table as new_rows
    for each statement execute function raise_product_id_bound();
alter table products enable always trigger bound_on_insert, enable always trigger bound_on_update;

-- Search needs Unicode's letters and cases, which a database made with the C locale does not know.
do $$
declare
    candidate text;
begin
    foreach candidate in array array['pg_c_utf8', 'und-x-icu', 'C.utf8'] loop
        if to_regcollation(quote_ident(candidate)) is not null then
            execute format('create collation search_letters from %I', candidate);
            return;
        end if;
    end loop;
    create collation search_letters (locale = 'en_US.UTF-8');
end $$;

-- Lower-case words without accents, with spaces between them. Products and queries both go through this.
create function search_text(original text) returns text
language sql immutable parallel safe
return case
    when octet_length(original) = length(original)
        then regexp_replace(lower(original collate "C"), '[^a-z0-9 ]+', ' ', 'g') collate "default"
    else regexp_replace(
        replace(replace(replace(replace(translate(
            regexp_replace(lower(normalize(translate(original, '™℠', '  '), nfkd) collate search_letters),
                           '[\u0300-\u036f]', '', 'g'),
            'øłđðħıς', 'olddhiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'),
        '[^[:alnum:] ]+', ' ', 'g') collate "default"
end;

-- The words of the name and SKU as they are, and every other word behind a ~. Unlike tsvector weights, the mark
-- reaches the index, so a search can look at names first. The casts cut overlong words.
create function search_document(name text, sku text, category text, description text) returns tsvector
language plpgsql immutable parallel safe set search_path from current as $$
declare
    main text := search_text(left(name, 2000) || ' ' || sku);
    rest text := search_text(category || ' ' || left(description, 20000));
begin
    return array_to_tsvector(array_remove(string_to_array(main, ' '), '')::varchar(64)[])
        || ts_delete(array_to_tsvector(string_to_array('~' || replace(rest, ' ', ' ~'), ' ')::varchar(65)[]),
                     string_to_array('~ ~' || replace(main, ' ', ' ~'), ' '));
end $$;

alter table products add column search_words tsvector not null
    generated always as (search_document(name, sku, category, description)) stored;
create index products_by_word on products using gin (search_words) where published;

-- Every word that a product has had, except those that start with a digit. The index is several times slower for a
-- prefix than for the words that it stands for. Repeats are harmless, so no writer waits here for another.
create table search_vocabulary (word text collate "C" not null);
create index search_vocabulary_by_word on search_vocabulary (word);

create function learn_search_words() returns trigger
language plpgsql security definer set search_path from current set jit = off set enable_seqscan = off as $$
begin
    insert into search_vocabulary
    select used.word
    from (select distinct word collate "C" from (select unnest(tsvector_to_array(search_words)) from new_rows) each (word)
          where ascii(ltrim(word, '~')) not between ascii('0') and ascii('9')) used
    where not exists (select from search_vocabulary known where known.word = used.word offset 0);
    return null;
end $$;
create trigger learn_on_insert after insert on products referencing new table as new_rows
    for each statement execute function learn_search_words();
create trigger learn_on_update after update on products referencing new table as new_rows
    for each statement execute function learn_search_words();
alter table products enable always trigger learn_on_insert, enable always trigger learn_on_update;
insert into search_vocabulary select distinct unnest(tsvector_to_array(search_words)) from products;

-- What one word of a query matches, or null for nothing: whole words or their starts too, in names and SKUs or
-- anywhere. "lamps" also finds "lamp". A short number is a size, never a prefix.
create function search_term(typed text, as_prefix boolean, anywhere boolean) returns tsquery
language plpgsql stable set search_path from current as $$
declare
    most_spelled_out constant integer := 24;
    mark text;
    words text[];
    terms text[] := '{}';
begin
    foreach mark in array case when anywhere then '{"", ~}'::text[] else '{""}' end loop
        if typed ~ '^[0-9]' then
            terms := terms || (quote_literal(mark || typed)
                               || case when as_prefix and typed !~ '^[0-9]{1,2}$' then ':*' else '' end);
            continue;
        end if;
        words := array(select word from search_vocabulary
                       where word between mark || typed and mark || typed || case when as_prefix then chr(1114111) else '' end
                       order by word limit most_spelled_out + 1);
        if cardinality(words) > most_spelled_out then
            terms := terms || (quote_literal(mark || typed) || ':*');
            words := '{}';
        end if;
        if typed like '%s' then
            words := words || array(select word from search_vocabulary where word in (
                mark || substring(typed from '^(.{2,}[^s])s$'),
                mark || substring(typed from '^(.+(?:s|x|z|ch|sh))es$'),
                mark || substring(typed from '^(.{2,})ies$') || 'y'));
        end if;
        terms := terms || array(select distinct quote_literal(word) from unnest(words) word order by 1);
    end loop;
    return nullif(array_to_string(terms, ' | '), '')::tsquery;
end $$;

-- The best 20 matches. The index cannot stop early, so the most popular products are tried first: words that are
-- common together fill the page there, and the index is asked only for what is rare.
create function search_products(query text) returns setof products
language plpgsql stable
set search_path from current set plan_cache_mode = force_generic_plan set enable_seqscan = off
set jit = off set max_parallel_workers_per_gather = 0 set work_mem = '16MB' as $$
declare
    page constant integer := 20;
    most_ranked constant integer := 300;
    most_tried constant integer := 2000;
    typed text[] := array(select distinct left(word, 64) from string_to_table(search_text(query), ' ') word
                          where word <> '');
    whole_in_name tsquery[] := array(select search_term(word, false, false) from unnest(typed) word);
    start_in_name tsquery[] := array(select search_term(word, true, false) from unnest(typed) word);
    whole_anywhere tsquery[] := array(select search_term(word, false, true) from unnest(typed) word);
    start_anywhere tsquery[] := array(select search_term(word, true, true) from unnest(typed) word);
    -- A point for each match. The start of a name counts twice, to beat a whole word elsewhere.
    scored tsquery[] := whole_in_name || start_in_name || start_in_name || whole_anywhere || start_anywhere;
    found_ids bigint[] := array(select id from products where sku = query and published);
    popular_ids bigint[];
    popular tsvector[];
    terms tsquery[];
    tried_terms tsquery[];
    term tsquery;
    every_word tsquery;
    rarer_words tsquery;
begin
    -- Each round is looser than the one before, and runs only if the page is not yet full.
    for round in 1..3 loop
        terms := case round when 1 then whole_in_name when 2 then start_in_name else start_anywhere end;
        continue when cardinality(terms) = 0 or array_position(terms, null) is not null or terms = tried_terms;
        tried_terms := terms;

        if popular is null then
            select array_agg(id), array_agg(search_words) into popular_ids, popular
            from (select id, search_words, row_number() over (order by popularity desc, id) as place
                  from products where published and id <= (select max(id) from product_id_bounds)
                  order by popularity desc, id limit most_tried) top
            where place <= most_ranked or pg_column_size(search_words) < 1000; -- long ones are slow to fetch
        end if;

        every_word := null;
        rarer_words := null;
        foreach term in array terms loop
            every_word := coalesce(every_word && term, term);
            -- The index would list every product that has a very common word, so that word is checked afterwards.
            if (select count(*) from unnest(popular[:most_ranked]) document where document @@ term) < most_ranked * 0.6 then
                rarer_words := coalesce(rarer_words && term, term);
            end if;
        end loop;
        rarer_words := coalesce(rarer_words, every_word);

        found_ids := array(
            select unnest(found_ids) union
            (select id from (select unnest(popular_ids), unnest(popular)) top (id, document)
             where document @@ every_word limit most_ranked));
        exit when cardinality(found_ids) >= page;
        found_ids := array(
            with indexed as materialized (
                select id, search_words from products where published and search_words @@ rarer_words)
            select unnest(found_ids) union
            (select id from indexed where search_words @@ every_word limit most_ranked));
        exit when cardinality(found_ids) >= page;
    end loop;

    return query
        select p.* from unnest(found_ids) found (id), lateral (select * from products where id = found.id offset 0) p
        order by lower(p.sku) = lower(query) desc,
                 (select count(*) from unnest(scored) hit where p.search_words @@ hit) desc,
                 p.popularity desc, length(p.name), p.id
        limit page;
end $$;

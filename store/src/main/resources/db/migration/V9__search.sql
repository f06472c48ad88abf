-- Search gains compounds, inflections, spelling correction and scripts without spaces. The cost of a query and the
-- size of the vocabulary are bounded.

-- Both extensions are trusted. An existing installation may be in a schema that is not on the search path.
create extension if not exists pg_trgm;
create extension if not exists fuzzystrmatch;
do $$
begin
    perform set_config('search_path', concat_ws(', ', current_setting('search_path'),
                                                string_agg(distinct extnamespace::regnamespace::text, ', ')), true)
    from pg_extension join pg_namespace on pg_namespace.oid = extnamespace
    where extname in ('pg_trgm', 'fuzzystrmatch') and nspname <> all (current_schemas(true));
end $$;

drop trigger learn_on_insert on products;
drop trigger learn_on_update on products;
drop table search_vocabulary;
alter table products drop column search_words;
drop function learn_search_words, search_products, search_term, search_document, search_text;

-- Tokenization

-- The letters and marks of Thai, Lao, Myanmar, Khmer, kana, Han and Hangul, as the content of a bracket expression.
create function get_unspaced_characters() returns text
language sql immutable parallel safe
return '\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0edf\u1000-\u103f\u1050-\u109d\u1780-\u17d3\u3005-\u3007\u3041-\u3096'
       '\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U000323af';

create function has_unspaced_script(content text) returns boolean
language sql immutable parallel safe
return octet_length(content) > length(content) and content collate "C" ~ ('[' || get_unspaced_characters() || ']');

-- Returns lower-case words without accents, separated by spaces. A run of an unspaced script is one word.
-- NFC restores the Hangul syllables and voiced kana that NFKD decomposes.
create function normalize_search_text(original text) returns text
language sql immutable parallel safe
return case
    when octet_length(original) = length(original)
        then regexp_replace(lower(original collate "C"), '[^a-z0-9 ]+', ' ', 'g') collate "default"
    else regexp_replace(regexp_replace(
        normalize(replace(replace(replace(replace(translate(
            regexp_replace(lower(normalize(translate(original, '™℠', '  '), nfkd) collate search_letters),
                           '[\u0300-\u036f]', '', 'g'),
            'øłđðħıς', 'olddhiσ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th'), nfc),
        '[^[:alnum:] ' || get_unspaced_characters() || ']+', ' ', 'g'),
        '[' || get_unspaced_characters() || ']+', ' \& ', 'g') collate "default"
end;

-- '充電器' gives {充電, 電器}. A single character gives itself.
create function split_into_bigrams(word text) returns text[]
language sql immutable parallel safe
return array(select first_character || coalesce(second_character, '')
             from unnest(string_to_array(word, null), string_to_array(substr(word, 2), null))
                  pair (first_character, second_character)
             where second_character is not null or length(word) = 1);

-- 'xm4 500ml' gives 'xm 4 500 ml'.
create function separate_digits(normalized text) returns text
language sql immutable parallel safe
return regexp_replace(normalized collate "C", '[0-9]+', ' \& ', 'g') collate "default";

-- Returns the words of content, separated by spaces. It adds the joined form of two words around a hyphen or an
-- apostrophe, and replaces a run of an unspaced script by its characters and bigrams.
create function tokenize_search_text(content text) returns text
language plpgsql immutable parallel safe as $$
declare
    hyphenated text := replace(replace(content, ' - ', ' '), '''', '-');
    left_word text;
    fragment text;
    words text;
begin
    if octet_length(content) > length(content) then
        hyphenated := translate(hyphenated, '’‐‑', '---');
    end if;
    if strpos(hyphenated, '-') > 0 then
        -- A loop of simple expressions is several times faster than a query.
        foreach fragment in array string_to_array(hyphenated, '-') loop
            content := concat(content, ' ' || left_word || split_part(fragment, ' ', 1));
            left_word := split_part(fragment, ' ', -1);
        end loop;
    end if;
    words := normalize_search_text(content);
    if has_unspaced_script(words) then
        words := (select string_agg(case when has_unspaced_script(word)
                                         then array_to_string(string_to_array(word, null) || split_into_bigrams(word), ' ')
                                         else word end, ' ')
                  from string_to_table(words, ' ') word);
    end if;
    return words;
end $$;

-- Words of the name and SKU are primary. Every other word is secondary and has the prefix ~, which, unlike a tsvector
-- weight, is stored in the index. The casts truncate long words.
create function build_search_document(name text, sku text, category text, description text) returns tsvector
language plpgsql immutable parallel safe set search_path from current as $$
declare
    primary_words text := tokenize_search_text(left(name, 2000));
    secondary_words constant text := tokenize_search_text(category || ' ' || left(description, 20000));
begin
    if primary_words collate "C" ~ '[0-9][^0-9 ]|[^0-9 ][0-9]' then
        primary_words := primary_words || ' ' || separate_digits(primary_words);
    end if;
    -- The joined form of a SKU would add an index entry per product, so a query is split instead.
    primary_words := primary_words || ' ' || case when octet_length(sku) = length(sku) then normalize_search_text(sku)
                                                  else tokenize_search_text(sku) end;
    return array_to_tsvector(array_remove(string_to_array(primary_words, ' '), '')::varchar(64)[])
        || ts_delete(array_to_tsvector(string_to_array('~' || replace(secondary_words, ' ', ' ~'), ' ')::varchar(65)[]),
                     string_to_array('~ ~' || replace(primary_words, ' ', ' ~'), ' '));
end $$;

alter table products
    add column searchable boolean not null generated always as (published and visibility in ('visible', 'search')) stored,
    add column search_words tsvector not null
        generated always as (build_search_document(name, sku, category, description)) stored;
create index products_by_word on products using gin (search_words) where searchable;

-- Vocabulary

-- The number of searchable products that contain each word, except words that start with a digit. The counts of a
-- word are the sums of its rows: a writer adds a row instead of waiting for a locked one, and a later writer merges
-- them. A word whose counts reach 0 is deleted.
create table search_vocabulary (
    word            text collate "C" not null,
    primary_count   integer not null,
    secondary_count integer not null,
    needs_merge     boolean not null
);
alter table search_vocabulary replica identity full; -- A published table without a key rejects deletes otherwise.
create index search_vocabulary_by_word on search_vocabulary (word);
create index search_vocabulary_to_merge on search_vocabulary (word) where needs_merge;

-- Only these words are inflections or corrections of a query term.
create function is_dictionary_word(word text) returns boolean
language sql immutable parallel safe
return length(word) >= 3 and word collate "C" !~ '[0-9]';

create index search_vocabulary_by_length on search_vocabulary (length(word), word) where is_dictionary_word(word);
create index search_vocabulary_by_trigram on search_vocabulary using gin (word gin_trgm_ops)
    with (gin_pending_list_limit = 512) where is_dictionary_word(word);

create function is_vocabulary_word(word text) returns boolean
language sql immutable parallel safe
return ascii(word) not between ascii('0') and ascii('9');

-- is_vocabulary_word for a word with or without the prefix ~. Range comparisons cost less than removing the prefix.
create function is_vocabulary_lexeme(lexeme text) returns boolean
language sql immutable parallel safe
return not (lexeme collate "C" < ':' and lexeme collate "C" >= '0' or lexeme collate "C" < '~:' and lexeme collate "C" >= '~0');

-- A change in the number of searchable products that contain a lexeme.
create type lexeme_delta as (lexeme text collate "C", product_count integer);

create function apply_lexeme_deltas(deltas lexeme_delta[]) returns void
language plpgsql set search_path from current set plan_cache_mode = force_generic_plan set enable_seqscan = off
set enable_bitmapscan = off set jit = off as $$
declare
    statement_count constant integer :=
        coalesce(nullif(current_setting('storefront.vocabulary_statements', true), ''), '0')::integer + 1;
    -- A merge rescans the rows that its transaction has already deleted, so a long transaction merges rarely. At a
    -- stricter isolation level, a concurrent merge would cause a serialization failure.
    merges constant boolean := (statement_count <= 16 or statement_count % 256 = 0)
                               and current_setting('transaction_isolation') = 'read committed';
begin
    perform set_config('storefront.vocabulary_statements', statement_count::text, true);
    with changed as (
        select ltrim(lexeme, '~') as word,
               case when lexeme ^@ '~' then 0 else product_count end as primary_count,
               case when lexeme ^@ '~' then product_count else 0 end as secondary_count
        from unnest(deltas)
    ), deleted as (
        delete from search_vocabulary
        where merges and ctid = any (array(
            select unlocked.ctid
            from (select word from changed union select word from search_vocabulary where needs_merge) merged,
                 lateral (select ctid from search_vocabulary where word = merged.word for update skip locked) unlocked))
        returning word, primary_count, secondary_count
    )
    insert into search_vocabulary
    select word, sum(primary_count), sum(secondary_count), not merges or least(sum(primary_count), sum(secondary_count)) < 0
    from (table changed union all table deleted) counts
    group by word having sum(primary_count) <> 0 or sum(secondary_count) <> 0;
end $$;

create function update_search_vocabulary() returns trigger
language plpgsql security definer set search_path from current set jit = off as $$
declare
    deltas lexeme_delta[];
begin
    case tg_op
    when 'TRUNCATE' then
        delete from search_vocabulary;
    when 'INSERT' then
        deltas := array(select (lexeme, count(*))::lexeme_delta
                        from (select unnest(tsvector_to_array(search_words)) from new_rows where searchable) added (lexeme)
                        where is_vocabulary_lexeme(lexeme) group by lexeme);
    when 'DELETE' then
        deltas := array(select (lexeme, -count(*))::lexeme_delta
                        from (select unnest(tsvector_to_array(search_words)) from old_rows where searchable) removed (lexeme)
                        where is_vocabulary_lexeme(lexeme) group by lexeme);
    when 'UPDATE' then
        -- A full join is never a nested loop, whatever the row counts were when the plan was cached.
        deltas := array(select (lexeme, sum(sign))::lexeme_delta
                        from (select unnest(tsvector_to_array(document)), sign
                              from (select id, search_words from old_rows where searchable) previous
                                   full join (select id, search_words from new_rows where searchable) updated using (id),
                                   lateral (values (previous.search_words, -1), (updated.search_words, 1)) side (document, sign)
                              where previous.search_words is distinct from updated.search_words) changed (lexeme, sign)
                        where is_vocabulary_lexeme(lexeme) group by lexeme having sum(sign) <> 0);
    end case;
    if cardinality(deltas) > 0 then
        perform apply_lexeme_deltas(deltas);
    end if;
    return null;
end $$;
create trigger vocabulary_on_insert after insert on products referencing new table as new_rows
    for each statement execute function update_search_vocabulary();
create trigger vocabulary_on_update after update on products referencing old table as old_rows new table as new_rows
    for each statement execute function update_search_vocabulary();
create trigger vocabulary_on_delete after delete on products referencing old table as old_rows
    for each statement execute function update_search_vocabulary();
create trigger vocabulary_on_truncate after truncate on products
    for each statement execute function update_search_vocabulary();
alter table products
    enable always trigger vocabulary_on_insert, enable always trigger vocabulary_on_update,
    enable always trigger vocabulary_on_delete, enable always trigger vocabulary_on_truncate;

-- Recounts every word. It is needed only after products were written with the triggers disabled.
create function rebuild_search_vocabulary() returns void
language plpgsql set search_path from current set jit = off as $$
begin
    lock table products in share mode;
    delete from search_vocabulary;
    perform apply_lexeme_deltas(array(
        select (lexeme, count(*))::lexeme_delta
        from (select unnest(tsvector_to_array(search_words)) from products where searchable) indexed (lexeme)
        where is_vocabulary_lexeme(lexeme) group by lexeme));
end $$;
do $$ begin perform rebuild_search_vocabulary(); end $$;

-- Query expansion

-- The Snowball stemmers, with a pattern for their alphabet and the suffix that the longer of two inflections must have.
-- Other stemmers of the Latin alphabet relate unrelated English words ("line", "linen"), so they apply only to a query
-- that matches nothing, unless the language is the database's default_text_search_config.
create view search_stemmers as
select ('pg_catalog.' || language || '_stem')::regdictionary as dictionary, alphabet, plural_suffix,
       is_default or current_setting('default_text_search_config') = 'pg_catalog.' || language as is_default
from (values ('english', '[a-z]', 's', true), ('russian', '[а-я]', '', true), ('greek', '[α-ω]', '', true),
             ('arabic', '[\u0621-\u064a]', '', true)
      union all
      select unnest('{danish, dutch, french, german, italian, norwegian, portuguese, spanish, swedish, turkish}'::text[]),
             '[a-z]', '', false) stemmer (language, alphabet, plural_suffix, is_default);

-- The English word endings whose singular and plural Snowball does not relate. The first is for "TVs" and "menus".
create view search_plural_exceptions (singular, plural) as
values ('', 's'), ('bus', 'buses'), ('cactus', 'cacti'), ('calf', 'calves'), ('child', 'children'), ('elf', 'elves'),
       ('foot', 'feet'), ('gas', 'gases'), ('goose', 'geese'), ('half', 'halves'), ('hoof', 'hooves'),
       ('knife', 'knives'), ('leaf', 'leaves'), ('life', 'lives'), ('loaf', 'loaves'), ('man', 'men'),
       ('mouse', 'mice'), ('person', 'people'), ('quiz', 'quizzes'), ('scarf', 'scarves'), ('thief', 'thieves'),
       ('tooth', 'teeth'), ('wife', 'wives'), ('wolf', 'wolves');

-- Returns term and its singular or plural forms. Two words are inflections if they have the same stem and differ
-- only in a short ending, which excludes derivations such as "organic" and "organizer".
create function find_inflections(term text, uses_all_stemmers boolean) returns text[]
language plpgsql stable as $$
declare
    max_candidates_per_length constant integer := 500;
    inflections text[] := term || array(
        select left(term, length(term) - length(ending)) || replacement
        from search_plural_exceptions, lateral (values (singular, plural), (plural, singular)) rule (ending, replacement)
        where right(term, length(ending)) = ending and length(term) - length(ending) + length(replacement) >= 2
              and (singular <> '' or (length(term) >= 2 and term !~ '[0-9]$' and term || replacement not like '%ss')));
    candidates text[];
begin
    if is_dictionary_word(term) then
        candidates := array(
            select word
            from generate_series(greatest(length(term) - 2, 3), length(term) + 2) word_length,
                 left(term, least(length(term), word_length) - 1) shared_prefix,
                 lateral (select word from search_vocabulary
                          where is_dictionary_word(word) and length(word) = word_length
                                and word between shared_prefix and shared_prefix || chr(1114111)
                          order by word limit max_candidates_per_length) similar_words
            where word <> term);
    end if;
    if cardinality(candidates) > 0 then
        inflections := inflections || array(
            select distinct word
            from (select dictionary, plural_suffix, ts_lexize(dictionary, term) || term as term_stems from search_stemmers
                  where (is_default or uses_all_stemmers) and term collate "C" ~ alphabet offset 0) stemmer,
                 unnest(candidates) word
            where case when length(word) > length(term) then word else term end like '%' || plural_suffix
                  and (ts_lexize(dictionary, word) || word) && term_stems);
    end if;
    return inflections;
end $$;

-- Returns the most frequent words within one edit of term, or two if term has at least 8 letters. The exchange of
-- two adjacent letters is one edit; it can change most trigrams of a word, so those variants are looked up directly.
create function find_corrections(term text) returns text[]
language plpgsql stable as $$
declare
    max_correction_count constant integer := 3;
    max_distance constant integer := case when length(term) >= 8 then 2 else 1 end;
begin
    -- The similarity of two words of 4 letters that differ in one. A SET clause would require a superuser.
    perform set_config('pg_trgm.similarity_threshold', '0.25', true);
    return array(
        select word
        from (select word, primary_count + secondary_count, levenshtein(word, term) from search_vocabulary
              -- pg_trgm finds no trigram in letters that the database's locale does not know.
              where is_dictionary_word(word) and word % term and cardinality(show_trgm(term)) > 0
                    and abs(length(word) - length(term)) <= max_distance
              union all
              select word, primary_count + secondary_count, 1 from search_vocabulary
              where word = any (array(select overlay(term placing reverse(substr(term, index, 2)) from index)
                                      from generate_series(1, length(term) - 1) index))
             ) candidate (word, product_count, distance)
        where distance <= max_distance and word <> term
        group by word order by min(distance), sum(product_count) desc, word limit max_correction_count);
end $$;

-- Returns a query for any of words, or for any word that starts with prefix if that is not null. The result is null
-- if the vocabulary shows that nothing matches. A prefix is replaced by its completions where they are few, because
-- the index reads every match of a prefix but can skip matches of a word.
create function build_word_query(words text[], prefix text, includes_secondary boolean) returns tsquery
language plpgsql stable as $$
declare
    max_completion_count constant integer := 24;
    completions text[] := '{}';
    keeps_prefix boolean := prefix is not null;
begin
    if is_vocabulary_word(prefix) then
        completions := array(select word from search_vocabulary where word between prefix and prefix || chr(1114111)
                             order by word limit max_completion_count + 1);
        keeps_prefix := cardinality(completions) > max_completion_count;
    end if;
    if keeps_prefix then
        words := array(select word from unnest(words) word where not word ^@ prefix);
    else
        words := words || completions;
    end if;
    return (
        select string_agg(distinct quote_literal(mark || word) || suffix, ' | ')
        from (select word, '', primary_count > 0, secondary_count > 0 from search_vocabulary where word = any (words)
              union all
              select word, '', true, true from unnest(words) word where not is_vocabulary_word(word)
              union all
              select prefix, ':*', true, true where keeps_prefix) candidate (word, suffix, is_primary, is_secondary),
             lateral (values ('', is_primary), ('~', is_secondary and includes_secondary)) field (mark, is_used)
        where is_used)::tsquery;
end $$;

-- The union of two queries, either of which may be null.
create function unite_queries(first_query tsquery, second_query tsquery) returns tsquery
language sql immutable parallel safe
return coalesce(first_query || second_query, first_query, second_query);

-- Returns a query for the parts of term as separate words ("tea pot" for "teapot", "RX 450" for "rx450"), or null.
-- The index has no positions, so parts that could match by coincidence are excluded: words outside the name and,
-- unless allows_short_parts, short words.
create function build_split_query(term text, includes_secondary boolean, allows_short_parts boolean) returns tsquery
language plpgsql stable as $$
declare
    max_split_count constant integer := 4;
    has_digit constant boolean := term ~ '[0-9]';
    parts text[];
    part text;
    split_query tsquery;
    result tsquery;
begin
    for parts in
        select head_and_tail
        from (select array[left(term, index), substr(term, index + 1)] from generate_series(1, length(term) - 1) index
              where substr(term, index, 2) !~ '^[0-9]{2}'
                    and (allows_short_parts or least(index, length(term) - index) >= 3
                         or substr(term, index, 2) ~ '^[0-9]' or (index >= 2 and substr(term, index, 2) ~ '[0-9]$'))
                    and (not is_vocabulary_word(term)
                         or (select true from search_vocabulary where word = left(term, index) limit 1))
              order by least(index, length(term) - index) desc, index limit max_split_count) split (head_and_tail)
        union all
        select runs from array_remove(string_to_array(separate_digits(term), ' '), '') runs
        where cardinality(runs) between 3 and 6
    loop
        split_query := '';
        foreach part in array parts loop
            split_query := split_query && build_word_query(
                case when has_digit or part <> parts[2] then array[part] else find_inflections(part, false) end,
                null, includes_secondary and has_digit);
        end loop;
        result := unite_queries(result, split_query);
    end loop;
    return result;
end $$;

-- What one term of a query matches, from the strictest condition to the loosest. Null matches nothing.
create type search_term as (
    literal_in_name tsquery, word_in_name tsquery, prefix_in_name tsquery, word_anywhere tsquery, prefix_anywhere tsquery);

-- Returns the first 16 distinct terms of query, or those up to the first that matches nothing. A product matches if it
-- matches prefix_anywhere of every term.
-- is_fuzzy adds spelling corrections, every stemmer and every split; it is for a query that otherwise matches nothing.
create function parse_search_query(query text, is_fuzzy boolean) returns search_term[]
language plpgsql stable
set search_path from current set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
set client_min_messages = warning as $$
declare
    max_term_count constant integer := 16;
    max_corrected_term_count constant integer := 3;
    tokens constant text[] := array(
        select unnest(case when has_unspaced_script(word) then split_into_bigrams(word) else array[left(word, 64)] end)
        from string_to_table(normalize_search_text(query), ' ') word where word <> '');
    terms constant text[] := array(select token from unnest(tokens) with ordinality listed (token, index)
                                   group by token order by min(index) limit max_term_count);
    misspelled_terms text[] := '{}';
    term text;
    words text[];
    prefix text;
    split_in_name tsquery;
    split_anywhere tsquery;
    result search_term[] := '{}';
begin
    if is_fuzzy then
        -- The terms that no product contains, or all of them if there is no such term.
        misspelled_terms := array(
            select token from unnest(terms) token where is_dictionary_word(token) and length(token) >= 4
            order by build_word_query(find_inflections(token, false), token, true) is not null
            fetch first 1 row with ties);
    end if;

    foreach term in array terms loop
        words := array[term];
        prefix := null;
        split_in_name := null;
        split_anywhere := null;
        if not has_unspaced_script(term) then
            -- A number of one or two digits is a size.
            prefix := case when term !~ '^[0-9]{1,2}$' then term end;
            -- Each term of "tea pot" also matches "teapot". Short numbers are not joined: "1.5" is not "15".
            words := find_inflections(term, is_fuzzy) || array(
                select unnest(case when length(tokens[last_index]) > 1 then find_inflections(joined, false)
                                   else array[joined] end)
                from array_position(tokens, term) index, generate_series(greatest(index - 2, 1), index) first_index,
                     generate_series(greatest(first_index + 1, index), least(first_index + 2, cardinality(tokens))) last_index,
                     array_to_string(tokens[first_index:last_index], '') joined
                where array_to_string(tokens[first_index:last_index], ' ') !~ '\m[0-9]{1,2} [0-9]');
            if term = any (misspelled_terms[:max_corrected_term_count]) then
                words := words || array(select unnest(find_inflections(correction, false))
                                        from unnest(find_corrections(term)) correction);
            end if;
            split_in_name := build_split_query(term, false, is_fuzzy);
            split_anywhere := case when term ~ '[0-9]' then build_split_query(term, true, is_fuzzy) else split_in_name end;
        end if;
        result := result || (
            build_word_query(array[term], null, false),
            unite_queries(build_word_query(words, null, false), split_in_name),
            unite_queries(build_word_query(words, prefix, false), split_in_name),
            unite_queries(build_word_query(words, null, true), split_anywhere),
            unite_queries(build_word_query(words, prefix, true), split_anywhere))::search_term;
        exit when result[cardinality(result)].prefix_anywhere is null;
    end loop;
    return result;
end $$;

-- Retrieval

-- Returns an upper bound on the products that match the words of a search_term condition; a number counts as 0.
-- The text of a condition is a disjunction of conjunctions, whose operands are lexemes or parenthesized disjunctions.
create function count_vocabulary_matches(condition tsquery) returns bigint
language plpgsql stable as $$
begin
    return (
        select sum((select min((select coalesce(sum(case when lexeme[1] = '' then primary_count else secondary_count end), 0)
                                from regexp_matches(operand, '''(~?)([^'']+)''', 'g') lexeme,
                                     lateral (select * from search_vocabulary where word = lexeme[2] offset 0) counts))
                    from string_to_table(conjunction[1], '&') operand))
        from regexp_matches(condition::text, '(?:[^|()]|\([^)]*\))+', 'g') conjunction);
end $$;

-- Returns up to max_match_count searchable products that match all of conditions. The index cannot stop early, so it
-- is given only the most selective conditions, within a budget; the others filter a bounded number of its results.
-- sample is used to estimate the matches of prefixes and numbers, which the vocabulary does not count.
create function find_indexed_matches(conditions tsquery[], sample tsvector[], max_match_count integer) returns bigint[]
language plpgsql stable as $$
declare
    -- In index entries read. A query of many terms spends more outside the index.
    max_index_cost constant bigint := case when cardinality(conditions) <= 3 then 1000000 else 400000 end;
    prefix_match_cost constant integer := 4;
    max_candidate_count constant integer := 5000;
    max_candidate_bytes constant integer := 8000000;
    product_count constant bigint := (select greatest(reltuples, 0) from pg_class where oid = 'products'::regclass);
    estimate record;
    first_key_match_count bigint;
    condition_cost bigint;
    index_cost bigint := 0;
    -- Separate scan keys let the index skip ahead, which one conjunction of disjunctions does not.
    scan_keys tsquery[] := '{}';
    max_scan_key_count constant integer := 6;
    matches_everything constant tsquery := '!~';
    filter_query tsquery;
begin
    for estimate in
        select condition, condition::text like '%:*%' as has_prefix,
               greatest(count_vocabulary_matches(condition),
                        (select count(*) * product_count / greatest(cardinality(sample), 1) from unnest(sample) document
                         where condition::text ~ '''~?[0-9]|:\*' and document @@ condition)) as match_count
        from unnest(conditions) condition order by match_count
    loop
        -- The first key is read completely and fills a bitmap; each further key is read at the matches of the first.
        condition_cost := coalesce(first_key_match_count, estimate.match_count) * (1 + numnode(estimate.condition) / 4)
                          + case when first_key_match_count is null then estimate.match_count else 0 end
                          + case when estimate.has_prefix then estimate.match_count * prefix_match_cost else 0 end;
        -- Fetching a few candidates costs less than reading every match of a frequent prefix.
        if index_cost + condition_cost <= max_index_cost and cardinality(scan_keys) < max_scan_key_count
           and (first_key_match_count is null or not estimate.has_prefix
                or estimate.match_count <= 20 * greatest(first_key_match_count, max_candidate_count)) then
            first_key_match_count := coalesce(first_key_match_count, estimate.match_count);
            index_cost := index_cost + condition_cost;
            scan_keys := scan_keys || estimate.condition;
        end if;
        filter_query := coalesce(filter_query && estimate.condition, estimate.condition);
    end loop;
    if cardinality(scan_keys) = 0 then
        return '{}';
    end if;

    scan_keys := scan_keys || array_fill(matches_everything, array[max_scan_key_count]);
    return array(
        with candidates as materialized (
            select id, search_words from products
            where searchable and search_words @@ scan_keys[1] and search_words @@ scan_keys[2]
                  and search_words @@ scan_keys[3] and search_words @@ scan_keys[4]
                  and search_words @@ scan_keys[5] and search_words @@ scan_keys[6])
        select id
        from (select *, sum(pg_column_size(search_words)) over (rows unbounded preceding) as total_bytes
              from candidates limit max_candidate_count) bounded
        where case when total_bytes <= max_candidate_bytes then search_words @@ filter_query end
        limit max_match_count);
end $$;

-- Returns the ids of matches to rank: at least min_match_count if there are that many, the strictest first. The most
-- popular products are tried before the index, because terms that are frequent together have enough matches there.
create function find_search_matches(terms search_term[], min_match_count integer) returns bigint[]
language plpgsql stable
set search_path from current set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off
set max_parallel_workers_per_gather = 0 set work_mem = '16MB' as $$
declare
    max_match_count constant integer := 300;
    popular_count constant integer := 2000;
    popular_ids bigint[];
    popular_documents tsvector[];
    match_ids bigint[] := '{}';
    conditions tsquery[];
    previous_conditions tsquery[];
    every_condition tsquery;
begin
    for strictness in reverse 3..1 loop
        conditions := array(select (array[prefix_anywhere, prefix_in_name, word_in_name])[strictness] from unnest(terms));
        continue when cardinality(conditions) = 0 or array_position(conditions, null) is not null
                      or conditions = previous_conditions;
        previous_conditions := conditions;

        if popular_ids is null then
            select array_agg(id), array_agg(search_words) into popular_ids, popular_documents
            from (select id, searchable, search_words, row_number() over (order by popularity desc, id) as rank
                  from products where published and id <= (select max(id) from product_id_bounds)
                  order by popularity desc, id limit popular_count) popular
            -- A long document is stored out of line and is slow to fetch.
            where searchable and (rank <= max_match_count or pg_column_size(search_words) < 1000);
        end if;

        every_condition := (select string_agg('(' || condition::text || ')', ' & ') from unnest(conditions) condition);
        match_ids := array(
            select unnest(match_ids) union
            (select id from (select unnest(popular_ids), unnest(popular_documents)) popular (id, document)
             where document @@ every_condition limit max_match_count));
        exit when cardinality(match_ids) >= min_match_count;
        match_ids := array(
            select unnest(match_ids) union
            select unnest(find_indexed_matches(conditions, popular_documents[:max_match_count], max_match_count)));
        exit when cardinality(match_ids) >= min_match_count;
    end loop;
    return match_ids;
end $$;

-- Returns the best 20 matches of query.
create function search_products(query text) returns setof products
language plpgsql stable
set search_path from current set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
    page_size constant integer := 20;
    terms search_term[] := parse_search_query(query, false);
    match_ids bigint[] := array(select id from products where sku = query and searchable
                                union select unnest(find_search_matches(terms, page_size)));
    fuzzy_terms search_term[];
    scored_conditions tsquery[];
begin
    if cardinality(match_ids) = 0 and normalize_search_text(query) ~ '[^ ]{2}' then
        fuzzy_terms := parse_search_query(query, true);
        if fuzzy_terms = terms then
            return;
        end if;
        terms := fuzzy_terms;
        match_ids := find_search_matches(terms, page_size);
    end if;

    -- Each is worth a point. A prefix in the name counts twice, to rank above a complete word elsewhere.
    scored_conditions := array(
        select unnest(array[literal_in_name, word_in_name, prefix_in_name, prefix_in_name, word_anywhere])
        from unnest(terms));
    return query
        select products.*
        from unnest(array(
                 select match.id
                 from unnest(match_ids) match (id),
                      -- strip fetches an out-of-line document once, instead of once per condition.
                      lateral (select sku, name, popularity, strip(search_words) as document
                               from products where id = match.id offset 0) product
                 order by lower(sku) = lower(query) desc,
                          (select count(*) from unnest(scored_conditions) condition where document @@ condition) desc,
                          popularity desc, length(name), match.id
                 limit page_size)) with ordinality page (id, rank),
             lateral (select * from products where id = page.id offset 0) products
        order by rank;
end $$;

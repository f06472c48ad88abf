-- Products gain a tax class, a visibility and a scheduled sale. price_cents remains the regular price.

-- A sale applies from starts_at (inclusive) to ends_at (exclusive); a null bound is open. It never raises the price.
create function calculate_price(regular_cents bigint, sale_cents bigint, starts_at timestamptz, ends_at timestamptz,
                                instant timestamptz) returns bigint
language sql immutable parallel safe
return case when instant < starts_at or instant >= ends_at then regular_cents else least(sale_cents, regular_cents) end;

-- Dropped first, so that the table rewrite does not rebuild them.
drop index products_by_category, products_by_price, products_by_category_and_price, products_by_category_and_popularity,
    products_featured;

alter table products
    add column tax_class text not null default '', -- '' is the standard rate
    add column visibility text not null default 'visible' check (visibility in ('visible', 'catalog', 'search', 'hidden')),
    add column sale_price_cents bigint check (sale_price_cents between 0 and 1000000000),
    add column sale_starts_at timestamptz check (isfinite(sale_starts_at)),
    add column sale_ends_at timestamptz check (isfinite(sale_ends_at)),
    -- The instant for which the next two columns are calculated. A bulk update of sale dates that also sets it to
    -- now() avoids a second update by reprice_on_update.
    add column priced_at timestamptz not null default now(),
    add column current_price_cents bigint not null generated always as (
        calculate_price(price_cents, sale_price_cents, sale_starts_at, sale_ends_at, priced_at)) stored,
    add column price_expires_at timestamptz generated always as (
        case when sale_price_cents is null then null
             when sale_starts_at > priced_at then sale_starts_at
             when sale_ends_at > priced_at then sale_ends_at end) stored,
    -- Whether lists and /home include the product.
    add column listed boolean not null generated always as (published and visibility in ('visible', 'catalog')) stored;

-- The price to show and to charge. Use it instead of current_price_cents everywhere but in a sort key: it is also
-- correct between price_expires_at and the repricing of the row, which a row lock or a backlog can delay.
-- The body is a string because a parsed body that uses the row type makes Postgres reject a rewrite of products.
create function get_current_price(product products) returns bigint
language sql stable parallel safe as $$
select case when product.price_expires_at <= now()
            then calculate_price(product.price_cents, product.sale_price_cents, product.sale_starts_at,
                                 product.sale_ends_at, now())
            else product.current_price_cents end $$;

-- List indexes contain only listed products, so no page scans past the others. V3 explains the collations.
-- products_by_popularity still contains every published product, for search.
create index products_listed_by_id on products (id) where listed;
create index products_listed_by_popularity on products (popularity desc, id) where listed;
create index products_by_category on products (category, id) where listed;
create index products_by_price on products (current_price_cents, id) where listed;
create index products_by_category_and_price on products (category collate "C", current_price_cents, id) where listed;
create index products_by_category_and_popularity on products (category collate "POSIX", popularity, id) where listed;
create index products_featured on products (popularity desc, id) where listed and featured;

create index products_by_price_expiry on products (price_expires_at) where price_expires_at is not null;
create index products_by_sale_start on products (sale_starts_at) where sale_starts_at is not null;
create index products_by_sale_end on products (sale_ends_at) where sale_ends_at is not null;
analyze products (visibility, listed, current_price_cents, price_expires_at, sale_starts_at, sale_ends_at);

-- A statement trigger, because a BEFORE UPDATE row trigger makes every update recalculate every generated column.
create function reprice_written_products() returns trigger
language plpgsql security definer set search_path from current set jit = off as $$
declare
    instant constant timestamptz := clock_timestamp();
    expired_ids constant bigint[] := array(select id from new_rows where price_expires_at <= instant);
begin
    if cardinality(expired_ids) > 0 then
        update products set priced_at = instant where id = any (expired_ids);
    end if;
    return null;
end $$;
create trigger reprice_on_insert after insert on products referencing new table as new_rows
    for each statement execute function reprice_written_products();
create trigger reprice_on_update after update on products referencing new table as new_rows
    for each statement execute function reprice_written_products();
alter table products enable always trigger reprice_on_insert, enable always trigger reprice_on_update;

-- The change feed contains every sale start and end up to published_until.
create table sale_watermark (
    only_row        boolean primary key default true check (only_row),
    published_until timestamptz not null
);
insert into sale_watermark (published_until) values (now());

-- Adds the products whose sale has started or ended since the watermark to the change feed. It locks no product and
-- reads a bounded number of them, so neither an import nor the size of a sale delays cache invalidation.
create function publish_sale_changes() returns void
language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off
set jit = off as $$
declare
    max_product_count constant integer := 1000;
    watermark constant timestamptz := (select published_until from sale_watermark);
    invalidation_keys constant text[] := array(
        select unnest(array['product:' || id, 'price:' || sku])
        from (select id, sku from products where sale_starts_at > watermark and sale_starts_at <= now()
              union all
              select id, sku from products where sale_ends_at > watermark and sale_ends_at <= now()
              limit max_product_count + 1) changed);
begin
    if cardinality(invalidation_keys) = 0 then
        return;
    end if;
    -- Of concurrent callers, only one matches the watermark.
    update sale_watermark set published_until = now() where published_until = watermark;
    if found then
        insert into catalog_changes (subjects)
        values (case when cardinality(invalidation_keys) <= 2 * max_product_count
                     then invalidation_keys || '{listing}'::text[] end);
    end if;
end $$;

-- Reprices products whose stored price has expired, for about max_duration_ms, and returns their count. It skips rows
-- that an import or another caller has locked. The limit is a duration because the cost of a row depends on its text.
create function reprice_expired_products(max_duration_ms integer) returns integer
language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_bitmapscan = off
set jit = off as $$
declare
    batch_size constant integer := 10;
    deadline constant timestamptz := clock_timestamp() + max_duration_ms * interval '1 ms';
    expired_ids bigint[];
    repriced_count integer := 0;
begin
    loop
        expired_ids := array(select id from products where price_expires_at <= now()
                             order by price_expires_at limit batch_size for no key update skip locked);
        exit when cardinality(expired_ids) = 0;
        update products set priced_at = now() where id = any (expired_ids);
        repriced_count := repriced_count + cardinality(expired_ids);
        exit when clock_timestamp() >= deadline;
    end loop;
    return repriced_count;
end $$;

-- Only the greatest bound is read, so a transaction that raises it deletes the lower ones that are not locked.
delete from product_id_bounds where id < (select max(id) from product_id_bounds);
alter table product_id_bounds replica identity full; -- A published table without a key rejects deletes otherwise.

create or replace function raise_product_id_bound() returns trigger
language plpgsql security definer set search_path from current as $$
declare
    new_bound bigint;
begin
    insert into product_id_bounds select max(id) from new_rows having max(id) > (select max(id) from product_id_bounds)
    returning id into new_bound;
    -- Once per transaction, because each delete rescans the rows that the transaction has already deleted. At a
    -- stricter isolation level, a concurrent delete would cause a serialization failure.
    if found and current_setting('storefront.bounds_pruned', true) is distinct from 'true'
             and current_setting('transaction_isolation') = 'read committed' then
        perform set_config('storefront.bounds_pruned', 'true', true);
        delete from product_id_bounds
        where ctid = any (array(select ctid from product_id_bounds where id < new_bound for update skip locked));
    end if;
    return null;
end $$;

-- As in V5, but unit_prices are compared with the current price.
create or replace function place_order(customer_email text, key text, digests text[], address_json text, tax_region text,
                                       currency_code text, skus text[], quantities bigint[], unit_prices bigint[],
                                       line_totals bigint[], taxable_flags boolean[], subtotal bigint, tax bigint, total bigint,
                                       reservation_ttl_ms bigint) returns order_result
language plpgsql
-- Planning costs more than execution here, and a plan cached while the tables were small must still use the indexes.
-- The cost penalty of enable_seqscan = off exceeds jit_above_cost, so JIT is disabled with it.
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
    result order_result := claim_idempotency_key(customer_email, key, digests);
    product_ids bigint[];
    names text[];
    reservation record;
begin
    if result.kind is not null then
        return result;
    end if;

    select array_agg(id order by line), array_agg(name order by line)
    into product_ids, names
    from unnest(skus, unit_prices, taxable_flags) with ordinality priced (sku, unit_price, taxable, line)
    join products using (sku, taxable)
    where published and get_current_price(products) = unit_price;
    if cardinality(product_ids) is distinct from cardinality(skus) then
        result.kind := 'prices_changed';
        return result;
    end if;

    reservation := reserve_stock(product_ids, skus, quantities);
    if (reservation.failure).kind is not null then
        return reservation.failure;
    end if;

    insert into orders (email, idempotency_key, request_digest, digest_version, shipping_address, region, currency,
                        subtotal_cents, tax_cents, total_cents, expires_at)
    values (customer_email, key, digests[cardinality(digests)], cardinality(digests), address_json::json, tax_region,
            currency_code, subtotal, tax, total, now() + reservation_ttl_ms * interval '1 ms')
    returning 'completed', id into result.kind, result.order_id;
    insert into order_lines (order_id, line, product_id, sku, name, qty, unit_price_cents, line_total_cents, holds_stock)
    select result.order_id, line, product_id, sku, name, qty, unit_price, line_total,
           product_id = any (reservation.reserved_ids)
    from unnest(product_ids, skus, names, quantities, unit_prices, line_totals)
         with ordinality ordered (product_id, sku, name, qty, unit_price, line_total, line);
    perform commit_durably();
    return result;
end $$;

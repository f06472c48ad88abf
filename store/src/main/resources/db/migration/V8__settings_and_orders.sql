-- The shop's settings. Null means that the setting has not been stated, so its default applies. The demo ignores them.
alter table shop
    add column tax_rates text,
    add column default_region text,
    add column prices_include_tax boolean,
    add column time_zone text,
    -- Identifies the values that totals depend on. Unlike a counter, it is also correct after a restore.
    add column pricing_digest text not null generated always as (
        md5(coalesce(currency, '') || '=' || coalesce(prices_include_tax, false)::text || '='
            || coalesce(default_region, '') || '=' || coalesce(tax_rates, ''))) stored;

create function note_settings_change() returns trigger
language plpgsql security definer set search_path from current as $$
begin
    insert into catalog_changes (subjects) values ('{settings}');
    return null;
end $$;
create trigger note_change after update on shop for each row
    when ((old.pricing_digest, old.prices_include_tax, old.time_zone)
          is distinct from (new.pricing_digest, new.prices_include_tax, new.time_zone))
    execute function note_settings_change();
alter table shop enable always trigger note_change;

-- A percentage. Null if it is unknown: the order predates this column, or a tax service calculated the line's tax.
alter table order_lines add column tax_rate numeric check (tax_rate between 0 and 100);

alter table orders
    add column prices_include_tax boolean not null default false,
    -- These two are set only while the order counts towards UNPAID_UNIT_LIMIT.
    add column unpaid_unit_count bigint,
    add column client_address text;
alter table orders alter column prices_include_tax drop default;

update orders set unpaid_unit_count = (select sum(qty) from order_lines where order_id = id)
where status = 'placed' and (select kind from shop) is distinct from 'demo';
create index unpaid_orders_by_email on orders (lower(email)) where unpaid_unit_count is not null;
create index unpaid_orders_by_client on orders (client_address) where client_address is not null;

create function clear_unpaid_units() returns trigger
language plpgsql as $$
begin
    new.unpaid_unit_count := null;
    new.client_address := null;
    return new;
end $$;
create trigger clear_unpaid_units before update of status on orders for each row
    when (new.status <> 'placed' and new.unpaid_unit_count is not null) execute function clear_unpaid_units();

-- The locks last until the transaction ends, so that concurrent orders of one email or client address are counted one
-- after the other. To prevent deadlocks, they are acquired in this order and before any stock row.
create function exceeds_unpaid_limit(customer_email text, client text, unit_count bigint, unit_limit bigint)
returns boolean
language plpgsql as $$
begin
    perform pg_advisory_xact_lock(hashtext('storefront unpaid email'), hashtext(lower(customer_email)));
    -- No lock is taken for a null client.
    perform pg_advisory_xact_lock(hashtext('storefront unpaid client'), hashtext(client));
    return unit_limit < unit_count + greatest(
        0,
        (select sum(unpaid_unit_count) from orders
         where lower(email) = lower(customer_email) and unpaid_unit_count is not null),
        (select sum(unpaid_unit_count) from orders where client_address = client));
end $$;

-- An admin edit or an import that raises negative stock to 0 adds no unit to the shelf. clamped_units is that
-- difference, which released reservations must cover first. A positive count replaces it.
alter table stock add column clamped_units bigint not null default 0;

create function update_clamped_units() returns trigger
language plpgsql security definer set search_path from current as $$
begin
    update stock set clamped_units = case when new.available > 0 then 0 else clamped_units - old.available end
    where product_id = new.product_id;
    return null;
end $$;
-- Edits and imports assign backorder, even if it is unchanged. Orders, and SQL that adds received units, do not.
create trigger record_clamp after update of backorder on stock for each row
    when (old.available < 0 and new.available = 0) execute function update_clamped_units();
create trigger reset_clamp after update of available on stock for each row
    when (new.clamped_units > 0 and new.available > 0) execute function update_clamped_units();

-- The caller must have locked the orders, whose status must reserve stock. order_lines.holds_stock is not cleared,
-- because that update was a third of the cost of expiration: it applies only while the order has such a status.
create or replace function release_stock(order_ids uuid[]) returns void
language plpgsql set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
    product_ids bigint[];
    quantities bigint[];
begin
    select array_agg(product_id), array_agg(qty) into product_ids, quantities
    from (select product_id, sum(qty) as qty from order_lines
          where order_id = any (order_ids) and holds_stock group by product_id) reserved;

    perform from stock where product_id = any (product_ids) order by product_id for no key update;
    update stock
    set (available, clamped_units) = (select available + qty - covered, clamped_units - covered
                                      from least(clamped_units, greatest(available + qty, 0)) covered)
    from unnest(product_ids, quantities) released (id, qty)
    where product_id = released.id;
end $$;

-- As in V5, but the status determines whether stock is released.
create or replace function transition_order(target_order_id uuid, source_statuses text[], target_status text,
                                            reserving_statuses text[]) returns order_result
language plpgsql as $$
declare
    result order_result;
    lines record;
    reservation record;
begin
    result.order_id := target_order_id;
    select status into result.current_status from orders where id = target_order_id for no key update;
    result.kind := case when not found then 'not_found'
                        when result.current_status = any (source_statuses || target_status) then 'completed'
                        else 'invalid_transition' end;
    if result.kind <> 'completed' or result.current_status = target_status then
        return result;
    end if;

    if result.current_status = any (reserving_statuses) and target_status <> all (reserving_statuses) then
        perform release_stock(array[target_order_id]);
    elsif result.current_status <> all (reserving_statuses) and target_status = any (reserving_statuses) then
        select array_agg(product_id order by line) as product_ids, array_agg(sku order by line) as skus,
               array_agg(qty order by line) as quantities
        into lines from order_lines where order_id = target_order_id;
        reservation := reserve_stock(lines.product_ids, lines.skus, lines.quantities);
        if (reservation.failure).kind is not null then
            return reservation.failure;
        end if;
        update order_lines set holds_stock = product_id = any (reservation.reserved_ids)
        where order_id = target_order_id;
    end if;
    update orders set status = target_status where id = target_order_id returning status into result.current_status;
    perform commit_durably();
    return result;
end $$;

drop function place_order, expire_orders;

-- The caller calculated the amounts from unit_prices, taxable_flags, tax_classes and the settings that settings_digest
-- identifies (null for the demo). If those have changed, the result is 'prices_changed' and the caller must price the
-- cart again. A null unit_limit exempts the order from the limit on unpaid units.
create function place_order(customer_email text, key text, digests text[], address_json text, tax_region text,
                            currency_code text, skus text[], quantities bigint[], unit_prices bigint[],
                            line_totals bigint[], taxable_flags boolean[], tax_classes text[], line_rates numeric[],
                            subtotal bigint, tax bigint, total bigint, tax_included boolean, settings_digest text,
                            reservation_ttl_ms bigint, unit_limit bigint, client text) returns order_result
language plpgsql
-- Planning costs more than execution here, and a plan cached while the tables were small must still use the indexes.
-- The cost penalty of enable_seqscan = off exceeds jit_above_cost, so JIT is disabled with it.
set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
declare
    result order_result := claim_idempotency_key(customer_email, key, digests);
    product_ids bigint[];
    names text[];
    unit_count bigint;
    reservation record;
begin
    if result.kind is not null then
        return result;
    end if;

    select array_agg(id order by line), array_agg(name order by line), sum(qty)
    into product_ids, names, unit_count
    from unnest(skus, quantities, unit_prices, taxable_flags, tax_classes)
         with ordinality priced (sku, qty, unit_price, taxable, tax_class, line)
    join products using (sku, taxable, tax_class)
    where published and get_current_price(products) = unit_price
      and (settings_digest is null or settings_digest = (select pricing_digest from shop limit 1));
    if cardinality(product_ids) is distinct from cardinality(skus) then
        result.kind := 'prices_changed';
        return result;
    end if;

    if unit_limit is not null and exceeds_unpaid_limit(customer_email, client, unit_count, unit_limit) then
        -- Insufficient stock takes precedence, because paying for earlier orders would not resolve it.
        select 'out_of_stock', sku, qty, available into result.kind, result.sku, result.requested, result.available
        from unnest(product_ids, skus, quantities) with ordinality requested (product_id, sku, qty, line)
        join stock using (product_id)
        where not backorder and available < qty order by line limit 1;
        if not found then
            result.kind := 'unpaid_limit';
            result.requested := unit_count;
            result.available := unit_limit;
        end if;
        return result;
    end if;

    reservation := reserve_stock(product_ids, skus, quantities);
    if (reservation.failure).kind is not null then
        return reservation.failure;
    end if;

    insert into orders (email, idempotency_key, request_digest, digest_version, shipping_address, region, currency,
                        subtotal_cents, tax_cents, total_cents, prices_include_tax, expires_at,
                        unpaid_unit_count, client_address)
    values (customer_email, key, digests[cardinality(digests)], cardinality(digests), address_json::json, tax_region,
            currency_code, subtotal, tax, total, tax_included, now() + reservation_ttl_ms * interval '1 ms',
            case when unit_limit is not null then unit_count end, client)
    returning 'completed', id into result.kind, result.order_id;
    insert into order_lines (order_id, line, product_id, sku, name, qty, unit_price_cents, line_total_cents, tax_rate,
                             holds_stock)
    select result.order_id, line, product_id, sku, name, qty, unit_price, line_total, tax_rate,
           product_id = any (reservation.reserved_ids)
    from unnest(product_ids, skus, names, quantities, unit_prices, line_totals, line_rates)
         with ordinality ordered (product_id, sku, name, qty, unit_price, line_total, tax_rate, line);
    perform commit_durably();
    return result;
end $$;

-- Expires due orders, oldest first, until the batch has max_line_count lines, and returns their count. The line count
-- determines how long stock rows stay locked. Each caller skips the orders that another, or a payment, has locked.
create function expire_orders(max_line_count integer, source_statuses text[], target_status text) returns integer
language plpgsql
-- Only a plan that knows source_statuses can use the partial index orders_by_expiry, which it must do even if the
-- statistics predate the backlog.
set plan_cache_mode = force_custom_plan set enable_seqscan = off set enable_sort = off set jit = off as $$
declare
    expired_ids constant uuid[] := array(
        select id
        from (select id, line_count, sum(line_count) over (rows unbounded preceding) as running_line_count
              from (select id from orders where status = any (source_statuses) and expires_at <= now()
                    order by expires_at limit max_line_count / 2 + 1 for no key update skip locked) due,
                   lateral (select count(*) as line_count from order_lines where order_id = due.id) lines) counted
        where running_line_count - line_count < max_line_count);
begin
    if cardinality(expired_ids) > 0 then
        update orders set status = target_status where id = any (expired_ids);
        perform release_stock(expired_ids);
    end if;
    return cardinality(expired_ids);
end $$;

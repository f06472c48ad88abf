-- Orders store the totals that the service calculated and the version of their request digest. The functions take
-- status transitions as parameters.
alter table orders
    alter column total_cents drop expression,
    add column digest_version integer not null default 1 check (digest_version > 0);
alter table orders alter column digest_version drop default;

-- A generated column fills existing rows in one table rewrite and leaves no dead rows.
alter table order_lines add column line_total_cents bigint not null generated always as (qty * unit_price_cents) stored;
alter table order_lines alter column line_total_cents drop expression;

drop function place_order, move_order, expire_orders, claim_order_key, take_stock, return_stock;
drop type order_outcome;

-- Only the kind 'completed' writes. current_status is set by transition_order; sku, requested and available are
-- set for 'out_of_stock'.
create type order_result as (kind text, order_id uuid, current_status text, sku text, requested bigint, available bigint);

-- To prevent deadlocks, every function locks orders before stock, and stock rows in product_id order.

-- Reserves every tracked quantity or none. Returns the ids of the tracked products, and an 'out_of_stock' failure for
-- the first line with insufficient stock.
create function reserve_stock(product_ids bigint[], skus text[], quantities bigint[],
                              out reserved_ids bigint[], out failure order_result)
language plpgsql as $$
declare
    insufficient_line integer;
begin
    select coalesce(array_agg(product_id), '{}'), min(line) filter (where insufficient)
    into reserved_ids, insufficient_line
    from (select product_id, line, not backorder and available < qty as insufficient
          from unnest(product_ids, quantities) with ordinality requested (product_id, qty, line)
          join stock using (product_id)
          order by product_id for no key update of stock) locked;

    if insufficient_line is null then
        update stock set available = available - qty
        from unnest(product_ids, quantities) requested (id, qty)
        where product_id = requested.id and product_id = any (reserved_ids);
    else
        select 'out_of_stock', skus[insufficient_line], quantities[insufficient_line], available
        into failure.kind, failure.sku, failure.requested, failure.available
        from stock where product_id = product_ids[insufficient_line];
    end if;
end $$;

-- The caller must have locked the orders.
create function release_stock(order_ids uuid[]) returns void
language plpgsql as $$
declare
    reservation record;
begin
    for reservation in
        with released as (
            update order_lines set holds_stock = false
            where order_id = any (order_ids) and holds_stock returning product_id, qty
        )
        select product_id, sum(qty) as qty from released group by product_id order by product_id
    loop
        update stock set available = available + reservation.qty where product_id = reservation.product_id;
    end loop;
end $$;

-- Locks the key until the transaction ends. The kind is null if the key is unused and the lock was acquired.
-- digests[v] is the request's digest under version v.
create function claim_idempotency_key(customer_email text, key text, digests text[]) returns order_result
language plpgsql as $$
declare
    -- The lock precedes the lookup: a previous lock holder has committed by the time the lock is free.
    locked constant boolean := pg_try_advisory_xact_lock(hashtextextended(lower(customer_email) || ' ' || key, 0));
    result order_result;
begin
    select case when request_digest = digests[digest_version] then 'replayed' else 'key_reused' end, id
    into result.kind, result.order_id
    from orders where lower(email) = lower(customer_email) and idempotency_key = key;
    if not found and not locked then
        result.kind := 'in_progress';
    end if;
    return result;
end $$;

-- The caller calculated the amounts from unit_prices and taxable_flags. If those differ from the catalog, the result is
-- 'prices_changed' and the caller must price the cart again.
create function place_order(customer_email text, key text, digests text[], address_json text, tax_region text,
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
    from unnest(skus, unit_prices, taxable_flags) with ordinality priced (sku, price_cents, taxable, line)
    join products using (sku, price_cents, taxable)
    where published;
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

-- Changes an order from one of source_statuses to target_status; an order already in target_status is unchanged.
-- Stock is reserved when the order enters reserving_statuses and released when it leaves them.
create function transition_order(target_order_id uuid, source_statuses text[], target_status text,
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

    if target_status <> all (reserving_statuses) then
        perform release_stock(array[target_order_id]);
    elsif result.current_status <> all (reserving_statuses) then
        select array_agg(product_id order by line) as product_ids, array_agg(sku order by line) as skus,
               array_agg(qty order by line) as quantities
        into lines from order_lines where order_id = target_order_id;
        reservation := reserve_stock(lines.product_ids, lines.skus, lines.quantities);
        if (reservation.failure).kind is not null then
            return reservation.failure;
        end if;
        update order_lines set holds_stock = true
        where order_id = target_order_id and product_id = any (reservation.reserved_ids);
    end if;
    update orders set status = target_status where id = target_order_id returning status into result.current_status;
    perform commit_durably();
    return result;
end $$;

-- Safe for concurrent callers: each skips the orders that another caller, or a payment, has locked.
create function expire_orders(max_order_count integer, source_statuses text[], target_status text) returns integer
language plpgsql
-- Only a plan that knows source_statuses can use the partial index orders_by_expiry.
set plan_cache_mode = force_custom_plan as $$
declare
    expired_ids constant uuid[] := array(
        select id from orders where status = any (source_statuses) and expires_at <= now()
        order by expires_at limit max_order_count for no key update skip locked);
begin
    if cardinality(expired_ids) > 0 then
        update orders set status = target_status where id = any (expired_ids);
        perform release_stock(expired_ids);
    end if;
    return cardinality(expired_ids);
end $$;

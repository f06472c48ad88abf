create table orders (
    id               uuid primary key default gen_random_uuid(),
    number           bigint not null generated always as identity unique,
    status           text not null default 'placed' check (status in ('placed', 'paid', 'cancelled', 'expired')),
    email            text not null,
    idempotency_key  text not null,
    request_digest   text not null,
    shipping_address json,
    region           text not null,
    currency         text not null,
    subtotal_cents   bigint not null,
    tax_cents        bigint not null,
    total_cents      bigint not null generated always as (subtotal_cents + tax_cents) stored,
    placed_at        timestamptz not null default now(),
    expires_at       timestamptz not null
);
create unique index orders_by_key on orders (lower(email), idempotency_key);
create index orders_by_status on orders (status, number);
create index orders_by_expiry on orders (expires_at) where status = 'placed';

-- A copy of what was sold, with no foreign key to products: an order outlives any change to the catalog.
create table order_lines (
    order_id         uuid not null references orders on delete cascade,
    line             integer not null,
    product_id       bigint not null,
    sku              text not null,
    name             text not null,
    qty              bigint not null check (qty > 0),
    unit_price_cents bigint not null,
    -- Whether these units are out of the stock table now. Only those are ever given back.
    holds_stock      boolean not null,
    primary key (order_id, line)
);

-- What became of a request. A refusal writes nothing. For out_of_stock it names the SKU and what is left.
create type order_outcome as (kind text, order_id uuid, sku text, available bigint);

-- No deadlock: every function below locks orders before stock, and stock in the order of product_id.

-- Takes every tracked quantity or none. Gives the tracked products, or the first line that is short.
create function take_stock(product_ids bigint[], quantities bigint[],
                           out taken_from bigint[], out short_line integer, out units_left bigint)
language plpgsql as $$
begin
    select coalesce(array_agg(product_id), '{}'), min(line) filter (where short)
    into taken_from, short_line
    from (select product_id, line, not backorder and available < qty as short
          from unnest(product_ids, quantities) with ordinality wanted (product_id, qty, line)
          join stock using (product_id)
          order by product_id for no key update of stock) locked;

    if short_line is null then
        update stock set available = available - qty
        from unnest(product_ids, quantities) wanted (id, qty)
        where product_id = wanted.id and product_id = any (taken_from);
    else
        select available into units_left from stock where product_id = product_ids[short_line];
    end if;
end $$;

-- The caller has locked these orders.
create function return_stock(order_ids uuid[]) returns void
language plpgsql as $$
declare
    held record;
begin
    for held in
        with released as (
            update order_lines set holds_stock = false
            where order_id = any (order_ids) and holds_stock returning product_id, qty
        )
        select product_id, sum(qty) as qty from released group by product_id order by product_id
    loop
        update stock set available = available + held.qty where product_id = held.product_id;
    end loop;
end $$;

-- An answer must mean "on disk", even on a server that is tuned to lose its last commits.
create function commit_durably() returns void
language plpgsql as $$
begin
    if current_setting('synchronous_commit') = 'off' then
        perform set_config('synchronous_commit', 'on', true);
    end if;
end $$;

-- Holds the key until the transaction ends. The kind is null when the key is unused and now the caller's.
create function claim_order_key(buyer text, key text, digest text) returns order_outcome
language plpgsql as $$
declare
    -- Locked before looking: whoever held the lock has committed by the time it is free.
    claimed constant boolean := pg_try_advisory_xact_lock(hashtextextended(lower(buyer) || ' ' || key, 0));
    outcome order_outcome;
begin
    select case when request_digest = digest then 'replayed' else 'key_reused' end, id
    into outcome.kind, outcome.order_id
    from orders where lower(email) = lower(buyer) and idempotency_key = key;
    if not found and not claimed then
        outcome.kind := 'in_progress';
    end if;
    return outcome;
end $$;

-- The tax was worked out beforehand, from the prices and taxable flags given here. If they no longer hold, the
-- caller must price the cart again.
create function place_order(buyer text, key text, digest text, address text, tax_region text, money text,
                            skus text[], quantities bigint[], prices bigint[], taxed boolean[], tax bigint,
                            hold_ms bigint) returns order_outcome
language plpgsql
-- Planning costs more than running here, and a plan kept from when the tables were small must still use the indexes.
set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
    outcome order_outcome := claim_order_key(buyer, key, digest);
    product_ids bigint[];
    names text[];
    subtotal bigint;
    taking record;
begin
    if outcome.kind is not null then
        return outcome;
    end if;

    select array_agg(id order by line), array_agg(name order by line), sum(qty * price_cents)
    into product_ids, names, subtotal
    from unnest(skus, quantities, prices, taxed) with ordinality quoted (sku, qty, price_cents, taxable, line)
    join products using (sku, price_cents, taxable)
    where published;
    if cardinality(product_ids) is distinct from cardinality(skus) then
        outcome.kind := 'prices_moved';
        return outcome;
    end if;

    taking := take_stock(product_ids, quantities);
    if taking.short_line is not null then
        return ('out_of_stock'::text, null::uuid, skus[taking.short_line], taking.units_left);
    end if;

    insert into orders (email, idempotency_key, request_digest, shipping_address, region, currency,
                        subtotal_cents, tax_cents, expires_at)
    values (buyer, key, digest, address::json, tax_region, money, subtotal, tax, now() + hold_ms * interval '1 ms')
    returning 'done', id into outcome.kind, outcome.order_id;
    insert into order_lines (order_id, line, product_id, sku, name, qty, unit_price_cents, holds_stock)
    select outcome.order_id, line, product_id, sku, name, qty, price, product_id = any (taking.taken_from)
    from unnest(product_ids, skus, names, quantities, prices) with ordinality sold (product_id, sku, name, qty, price, line);
    perform commit_durably();
    return outcome;
end $$;

-- Pays or cancels an order that is in one of the allowed states. Asking for the state that it is in changes nothing.
create function move_order(moved uuid, target text, allowed text[]) returns order_outcome
language plpgsql as $$
declare
    outcome order_outcome := ('done'::text, moved, null::text, null::bigint);
    was text;
    lines record;
    taking record;
begin
    select status into was from orders where id = moved for no key update;
    if not found then
        outcome.kind := 'not_found';
        return outcome;
    elsif was = target then
        return outcome;
    elsif was <> all (allowed) then
        outcome.kind := 'wrong_state';
        return outcome;
    end if;

    if target = 'cancelled' then
        perform return_stock(array[moved]);
    elsif was = 'expired' then
        select array_agg(product_id order by line) as product_ids, array_agg(qty order by line) as quantities,
               array_agg(sku order by line) as skus
        into lines from order_lines where order_id = moved;
        taking := take_stock(lines.product_ids, lines.quantities);
        if taking.short_line is not null then
            return ('out_of_stock'::text, moved, lines.skus[taking.short_line], taking.units_left);
        end if;
        update order_lines set holds_stock = true where order_id = moved and product_id = any (taking.taken_from);
    end if;
    update orders set status = target where id = moved;
    perform commit_durably();
    return outcome;
end $$;

-- Any number of instances may call this at once: each skips the orders that another, or a payment, has locked.
create function expire_orders(most integer) returns integer
language plpgsql as $$
declare
    due constant uuid[] := array(select id from orders where status = 'placed' and expires_at <= now()
                                 order by expires_at limit most for no key update skip locked);
begin
    if cardinality(due) > 0 then
        update orders set status = 'expired' where id = any (due);
        perform return_stock(due);
    end if;
    return cardinality(due);
end $$;

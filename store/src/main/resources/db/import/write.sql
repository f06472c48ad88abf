update shop set kind = 'shop' where kind is null;

-- Rows inserted with explicit ids do not advance the sequence.
select setval(id_sequence, max_id)
from cast(pg_get_serial_sequence('products', 'id') as regclass) id_sequence,
     (select max(id) as max_id from products) existing
where max_id > coalesce(pg_sequence_last_value(id_sequence), 0);

-- Changed SKUs first get a temporary unique value, so that two variants can swap SKUs.
update products p set sku = gen_random_uuid()::text from product_changes c where c.id = p.id and c.has_sku_change;

update products p
set sku = i.sku, handle = coalesce(i.handle, p.handle), options = coalesce(i.options, p.options),
    name = coalesce(i.name, p.name), description = coalesce(i.description, p.description),
    category = coalesce(i.category, p.category), price_cents = coalesce(i.price_cents, p.price_cents),
    image_url = nullif(coalesce(i.image_url, p.image_url), ''), published = coalesce(i.published, p.published),
    featured = coalesce(i.featured, p.featured), taxable = coalesce(i.taxable, p.taxable),
    popularity = coalesce(i.popularity, p.popularity), visibility = coalesce(i.visibility, p.visibility),
    tax_class = coalesce(i.tax_class, p.tax_class),
    sale_price_cents = nullif(coalesce(i.sale_price_cents, p.sale_price_cents), -1),
    sale_starts_at = nullif(coalesce(i.sale_starts_at, p.sale_starts_at), '-infinity'),
    sale_ends_at = nullif(coalesce(i.sale_ends_at, p.sale_ends_at), 'infinity'), priced_at = now()
from product_changes c join incoming_variants i using (source_row)
where c.id = p.id and c.has_field_changes;

with inserted_products as (
    insert into products (sku, handle, options, name, description, category, price_cents, image_url,
                          published, featured, taxable, popularity, visibility, tax_class,
                          sale_price_cents, sale_starts_at, sale_ends_at)
    select sku, coalesce(handle, ''), coalesce(options, ''), name, coalesce(description, ''), coalesce(category, ''),
           coalesce(price_cents, sale_price_cents), nullif(image_url, ''), coalesce(published, true),
           coalesce(featured, false), coalesce(taxable, true), coalesce(popularity, 0), coalesce(visibility, 'visible'),
           coalesce(tax_class, ''), nullif(sale_price_cents, -1), nullif(sale_starts_at, '-infinity'),
           nullif(sale_ends_at, 'infinity')
    from unmatched_rows order by source_row
    returning id, sku
), inserted_records as (
    insert into imported_rows
    select id, is_startup, n.sku, handle, options, name, description_hash, category, image_url, published, visibility,
           featured, taxable, tax_class, popularity, pricing_hash, stock_hash, row_hash
    from inserted_products p join row_records n on n.assigned_sku = p.sku
), inserted_source_ids as (
    insert into product_source_ids
    select id, source_id from inserted_products join incoming_variants using (sku) where source_id is not null
)
insert into stock (product_id, available, backorder)
select id, greatest(coalesce(available, 0), case when backorder is not true then 0 end), coalesce(backorder, false)
from inserted_products join incoming_variants using (sku) where tracked order by id;

analyze imported_rows (product_id, is_startup), product_source_ids;

-- Searches scan the GIN pending list sequentially, and the planner needs statistics that include the new rows.
select gin_clean_pending_list(oid) from pg_class
where oid = 'products_by_word'::regclass and pg_has_role(relowner, 'usage');
set local default_statistics_target = default;
do $$
begin
    if exists (select from product_changes)
       or (select count(*) from incoming_variants) > (select count(*) from product_matches) then
        analyze products (id, sku, handle, category, current_price_cents, published, listed, featured, popularity), stock;
    end if;
end $$;

-- Stock is locked last and in product_id order, as orders lock it, to minimize lock waits and prevent deadlocks.
select count(*) from (select from stock where product_id in (select id from product_changes where overwrites_stock)
                      order by product_id for update) locked;
delete from stock where product_id in (select id from product_changes where overwrites_stock and not tracked);
-- Values that the file omits are read again, because orders may have changed them since the comparison.
update stock s
set backorder = coalesce(c.file_backorder, s.backorder),
    available = greatest(coalesce(c.file_available, s.available),
                         case when not coalesce(c.file_backorder, s.backorder) then 0 end)
from product_changes c where c.id = s.product_id and c.overwrites_stock and c.tracked;
insert into stock (product_id, available, backorder)
select id, available, backorder from product_changes
where overwrites_stock and tracked and (current_available is null or file_available is not null)
on conflict (product_id) do nothing;

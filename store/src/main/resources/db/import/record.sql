-- Records the values of the matched rows in imported_rows. write.sql records the rows that create products.
create function pg_temp.hash_pricing(i incoming_variants) returns bigint language sql immutable
return case when num_nonnulls(i.price_cents, i.sale_price_cents, i.sale_starts_at, i.sale_ends_at) > 0
            then hash_record_extended(row(i.price_cents, i.sale_price_cents, i.sale_starts_at, i.sale_ends_at), 0) end;

create function pg_temp.hash_stock(i incoming_variants) returns bigint language sql immutable
return case when num_nonnulls(i.tracked, i.backorder) > 0
            then hash_record_extended(row(i.tracked, i.available, i.backorder), 0) end;

-- The columns after source_row and assigned_sku are those of imported_rows.
create temporary view row_records as
select source_row, sku as assigned_sku, (select is_startup from import_options), file_sku as sku, handle, options, name,
       hashtextextended(description, 0) as description_hash, category, image_url, published, visibility, featured,
       taxable, tax_class, popularity, pg_temp.hash_pricing(i) as pricing_hash, pg_temp.hash_stock(i) as stock_hash,
       hash_record_extended(row(file_sku, handle, options, name, description, category, image_url, published, visibility,
                                featured, taxable, tax_class, popularity, price_cents, sale_price_cents, sale_starts_at,
                                sale_ends_at, tracked, available, backorder), 0) as row_hash
from incoming_variants i;

create temporary table previous_records as
select * from imported_rows where (select is_startup from import_options);
analyze previous_records (product_id, is_startup);

-- A start-up import supersedes the explicit imports before it.
delete from imported_rows r using product_matches m
where (select is_startup from import_options) and m.id = r.product_id and not r.is_startup;

-- A value that the row does not specify keeps its previous record.
insert into imported_rows as r
select m.id, is_startup, n.sku, handle, n.options, name, description_hash, category, image_url, published, visibility,
       featured, taxable, tax_class, popularity, pricing_hash, stock_hash, row_hash
from product_matches m join row_records n using (source_row)
where not exists (select from imported_rows previous
                  where (previous.product_id, previous.is_startup, previous.row_hash) = (m.id, n.is_startup, n.row_hash))
on conflict (product_id, is_startup) do update
set sku = excluded.sku, row_hash = excluded.row_hash,
    handle = coalesce(excluded.handle, r.handle),
    options = coalesce(excluded.options, r.options),
    name = coalesce(excluded.name, r.name),
    description_hash = coalesce(excluded.description_hash, r.description_hash),
    category = coalesce(excluded.category, r.category),
    image_url = coalesce(excluded.image_url, r.image_url),
    published = coalesce(excluded.published, r.published),
    visibility = coalesce(excluded.visibility, r.visibility),
    featured = coalesce(excluded.featured, r.featured),
    taxable = coalesce(excluded.taxable, r.taxable),
    tax_class = coalesce(excluded.tax_class, r.tax_class),
    popularity = coalesce(excluded.popularity, r.popularity),
    pricing_hash = coalesce(excluded.pricing_hash, r.pricing_hash),
    stock_hash = coalesce(excluded.stock_hash, r.stock_hash);

insert into product_source_ids
select m.id, i.source_id from product_matches m join incoming_variants i using (source_row)
where i.source_id is not null
  and not exists (select from product_source_ids s where s.product_id = m.id and s.source_id = i.source_id)
on conflict (product_id) do update set source_id = excluded.source_id;

-- Matches incoming variants to products, most specific rule first. Each row and each product is matched at most once.
create temporary table product_matches (source_row bigint, id bigint, sku text, options text);
create temporary view unmatched_rows as
    select * from incoming_variants i
    where not exists (select from product_matches m where m.source_row = i.source_row);
create temporary view unmatched_products as
    select * from products p where not exists (select from product_matches m where m.id = p.id);

-- For each matched row, the CSV columns whose values differ from those of its product.
create temporary view field_differences as
select source_row, id, array_remove(array[
           case when i.sku <> p.sku then 'sku' end,
           case when i.handle <> p.handle then 'handle' end,
           case when i.options <> p.options then 'options' end,
           case when i.name <> p.name then 'name' end,
           case when i.description <> p.description then 'description' end,
           case when i.category <> p.category then 'category' end,
           case when i.published <> p.published then 'published' end,
           case when i.visibility <> p.visibility then 'visibility' end,
           case when i.featured <> p.featured then 'featured' end,
           case when i.taxable <> p.taxable then 'taxable' end,
           case when i.tax_class <> p.tax_class then 'tax_class' end,
           case when i.popularity <> p.popularity then 'popularity' end,
           case when i.image_url <> coalesce(p.image_url, '') then 'image_url' end,
           case when i.price_cents <> p.price_cents then 'price' end,
           case when i.sale_price_cents <> coalesce(p.sale_price_cents, -1) then 'sale_price' end,
           case when i.sale_starts_at <> coalesce(p.sale_starts_at, '-infinity') then 'sale_starts_at' end,
           case when i.sale_ends_at <> coalesce(p.sale_ends_at, 'infinity') then 'sale_ends_at' end], null) as column_names
from product_matches m join incoming_variants i using (source_row) join products p using (id);

delete from imported_rows r where not exists (select from products where id = r.product_id);
delete from product_source_ids s where not exists (select from products where id = s.product_id);

-- 1. At start-up, the row has the key that was last imported for a product whose SKU or handle has since changed.
insert into product_matches
select distinct on (source_row) * from (
    select distinct on (p.id) i.source_row, p.id, p.sku, p.options
    from imported_rows r join products p on p.id = r.product_id join incoming_variants i on i.sku = r.sku
         left join products owner on owner.sku = i.sku
    where (select is_startup from import_options) and (p.sku <> r.sku or p.handle <> r.handle)
      and coalesce(i.handle = r.handle, true) and coalesce(i.options = r.options, true)
      and (i.name = r.name or owner.id is null)
    order by p.id, i.name is distinct from r.name, i.source_row) candidates
order by source_row, id;
analyze product_matches;

-- 2. The WooCommerce ID and the name are equal. The ID alone is insufficient, because another shop may reuse it.
insert into product_matches
select distinct on (source_row) * from (
    select distinct on (p.id) i.source_row, p.id, p.sku, p.options
    from product_source_ids s join unmatched_rows i using (source_id) join unmatched_products p on p.id = s.product_id
         left join imported_rows r on r.product_id = p.id
    where exists (select from product_source_ids) and i.sku <> p.sku and i.name in (p.name, r.name)
      and not exists (select from products owner where owner.sku = i.sku and owner.name = i.name)
    order by p.id, i.source_row) candidates
order by source_row, id;
analyze product_matches;

-- A SKU or handle that is derived from the ID identifies a product only if another value is also equal.
update incoming_variants i set has_foreign_id = true
from products p
where i.is_sku_generated and pg_temp.is_id_handle(i.handle) and i.source_id is not null
  and p.handle = i.handle and p.options = coalesce(i.options, p.options) and i.name <> p.name
  and (i.price_cents = p.price_cents or i.description = nullif(p.description, '')
       or i.image_url = p.image_url) is not true
  and not exists (select from imported_rows r where r.product_id = p.id and r.name = i.name);

-- 3. An earlier import appended a suffix to the variant's SKU.
insert into product_matches
select distinct on (p.id) i.source_row, p.id, p.sku, p.options
from unmatched_rows i join duplicate_skus using (sku)
     join unmatched_products p on p.sku = i.sku || pg_temp.compute_sku_suffix(i.handle, i.options, i.name)
order by p.id, i.source_row;
analyze product_matches;

-- 4. The SKU is equal, and so are the handle and options if the file specifies them.
insert into product_matches
select distinct on (p.id) i.source_row, p.id, p.sku, p.options
from unmatched_rows i join unmatched_products p on p.sku = i.sku
where coalesce(i.handle = p.handle, true) and coalesce(i.options = p.options, true) and not i.has_foreign_id
order by p.id, i.name is distinct from p.name, i.source_row;
analyze product_matches;

-- 5. Without options, a handle may only group products, so the SKU takes precedence.
insert into product_matches
select distinct on (p.id) i.source_row, p.id, p.sku, p.options
from unmatched_rows i join unmatched_products p on p.sku = i.sku
where (select match_by_sku from import_options) and coalesce(i.options, '') = '' and not i.is_sku_generated
  and i.sku not in (select sku from duplicate_skus)
order by p.id, i.source_row;

-- 6. The handle and options are equal and identify exactly one row and one product. If the handle may only group
-- products, a row with a different SKU and a different name is a different product.
create temporary table unmatched_variant_keys as
select handle, coalesce(options, '') as options, min(source_row) as source_row,
       min(name) filter (where (select match_by_sku from import_options) and coalesce(options, '') = ''
                           and not is_sku_generated) as required_name
from unmatched_rows
where handle <> '' and not has_foreign_id
  and exists (select from products)
group by 1, 2 having count(*) = 1;
analyze unmatched_variant_keys;

insert into product_matches
select * from (select v.source_row, min(p.id) as id, min(p.sku), min(p.options)
               from unmatched_variant_keys v join products p on p.handle = v.handle and p.options = v.options
               group by v.source_row having count(*) = 1
                   and bool_and(coalesce(v.required_name = p.name, true))) unique_match
where not exists (select from product_matches m where m.id = unique_match.id);
analyze product_matches;

-- 7. Only the SKU is equal.
insert into product_matches
select distinct on (p.id) i.source_row, p.id, p.sku, p.options
from unmatched_rows i join unmatched_products p on p.sku = i.sku
where not i.is_sku_generated and ((select match_by_sku from import_options) or p.handle = '')
order by p.id, i.source_row;
analyze product_matches;

-- 8. An option was renamed: the handle and the SKU without its suffix identify exactly one row and one product.
create temporary table unmatched_sku_keys as
select handle, sku, min(source_row) as source_row from unmatched_rows
where not (select match_by_sku from import_options) and not is_sku_generated and handle <> ''
  and exists (select from products)
group by 1, 2 having count(*) = 1;
analyze unmatched_sku_keys;

with candidates as materialized (
    select id, handle, sku, options,
           case when right(sku, 9) = pg_temp.compute_sku_suffix(handle, options, name) then left(sku, -9)
                else sku end as requested_sku
    from unmatched_products where handle in (select handle from unmatched_sku_keys)
)
insert into product_matches
select v.source_row, min(p.id), min(p.sku), min(p.options)
from unmatched_sku_keys v join candidates p on p.handle = v.handle and p.requested_sku = v.sku
group by v.source_row having count(*) = 1;
analyze product_matches;

-- 9. The SKU and the name both changed, but the WooCommerce ID, the options and the description or image are equal.
insert into product_matches
select distinct on (source_row) * from (
    select distinct on (p.id) i.source_row, p.id, p.sku, p.options
    from product_source_ids s join unmatched_rows i using (source_id) join unmatched_products p on p.id = s.product_id
    where exists (select from product_source_ids) and coalesce(i.options = p.options, true)
      and (i.description = nullif(p.description, '') or i.image_url = p.image_url)
    order by p.id, i.source_row) candidates
order by source_row, id;
analyze product_matches;

-- 10. The name identifies exactly one row and one product, and one of the two has no SKU of its own.
create temporary table unmatched_names as
select name, min(source_row) as source_row, bool_and(is_sku_generated) as is_sku_generated from unmatched_rows
where coalesce(handle, '') = '' and exists (select from products)
group by name having count(*) = 1;
analyze unmatched_names;

insert into product_matches
select n.source_row, min(p.id), min(p.sku), min(p.options)
from unmatched_names n join unmatched_products p using (name)
where n.is_sku_generated or p.handle = '' and p.sku = pg_temp.derive_sku(name)
group by n.source_row having count(*) = 1;
analyze product_matches;

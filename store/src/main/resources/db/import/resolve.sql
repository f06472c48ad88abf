-- Builds incoming_variants from staged_rows: one row per variant, with its inherited values and a SKU.
analyze staged_rows (is_parent, parent_key);

create temporary table incoming_variants as
with parents as (
    select distinct on (parent_key collate "C") * from staged_rows where is_parent
    order by parent_key collate "C", coalesce(description, '') = '', source_row
)
select v.source_row, v.is_unsellable, v.parent_key is not null as has_parent, v.source_id, h.handle, v.options,
       s.sku, s.sku as file_sku, v.sku = '' as is_sku_generated, v.may_be_sku_list, false as has_foreign_id,
       coalesce(v.name, pg_temp.format_variant_name(coalesce(v.title, p.title), v.options)) as name,
       v.name is null and v.options is null as name_lacks_options,
       coalesce(v.description, p.description) as description,
       coalesce(v.category, p.category) as category,
       v.price_cents, v.is_charged_price, v.sale_price_cents, v.sale_starts_at, v.sale_ends_at,
       coalesce(v.image_url, p.image_url) as image_url,
       coalesce(p.published and v.published, v.published, p.published) as published,
       coalesce(p.visibility, v.visibility) as visibility,
       coalesce(p.featured, v.featured) as featured,
       coalesce(v.taxable, p.taxable) as taxable,
       coalesce(v.tax_class, p.tax_class) as tax_class,
       v.popularity, h.shares_stock, v.is_untracked_at_source and not h.shares_stock as is_untracked_at_source,
       h.shares_stock or v.tracked as tracked, v.available,
       coalesce(case when h.shares_stock then p.backorder end, v.backorder) as backorder
from staged_rows v left join parents p on p.parent_key = v.parent_key,
     lateral (select coalesce(p.handle, v.handle) as handle,
                     p.tracked is true and v.tracked is not true and not v.is_unsellable as shares_stock) h,
     lateral (select case when v.sku <> '' then v.sku
                          else coalesce(nullif(h.handle, ''), pg_temp.derive_sku(coalesce(v.name, v.title)))
                               || coalesce('-' || pg_temp.format_slug(nullif(v.options, '')), '') end as sku) s
where not v.is_parent;

-- WooCommerce's variable products. Only they have a handle on the parent row.
create temporary table variable_products as
select distinct source_row, source_id, handle, name from staged_rows where is_parent and handle is not null;
drop table staged_rows;
analyze incoming_variants (source_row, sku, handle, is_unsellable);

create temporary table duplicate_skus as select sku from incoming_variants group by sku having count(*) > 1;
analyze duplicate_skus;

-- Deduplicates repeated variants. A repeat is an error unless its values are equal or it is unsellable.
with occurrences as (
    select source_row, sku, first_value(source_row) over variant as first_source_row,
           value_hash <> first_value(value_hash) over variant and not is_unsellable as differs
    from (select *, md5(row(name, description, category, price_cents, image_url, published, featured, taxable,
                            popularity, tracked, available, backorder, sale_price_cents, sale_starts_at, sale_ends_at,
                            visibility, tax_class)::text) as value_hash
          from incoming_variants join duplicate_skus using (sku)) hashed
    window variant as (partition by sku collate "C", handle collate "C",
                                    pg_temp.compute_sku_suffix(handle, options, name)
                       order by is_unsellable, source_row)
), deleted_duplicates as (
    delete from incoming_variants i using occurrences l
    where l.source_row = i.source_row and l.source_row <> l.first_source_row
)
insert into import_errors
select source_row, 'sku',
       format('"%s" is the same product as in row %s, with different values; remove one of the two rows',
              left(sku, 80), first_source_row)
from occurrences where differs;

-- Unpublishes the products that a WooCommerce file no longer sells.

-- A simple product that became variable, and the variations of a variable product that became simple. Each gets an
-- unsellable row whose source_row is its negated id, because one row of the file may replace several products.
insert into replaced_products
select distinct on (id) * from (
    select v.source_row, p.id, p.sku, p.options
    from variable_products v join unmatched_products p on p.sku = v.handle
    where p.published and p.options = '' and (not pg_temp.is_id_handle(v.handle) or p.name = v.name)
    union all
    select v.source_row, p.id, p.sku, p.options
    from variable_products v join product_source_ids s using (source_id)
         join unmatched_products p on p.id = s.product_id
    where p.published and p.options = '' and p.name = v.name
    union all
    select i.source_row, p.id, p.sku, p.options
    from incoming_variants i join unmatched_products p using (handle)
    where not i.has_parent and i.options = '' and p.published and p.options <> ''
      and (not pg_temp.is_id_handle(handle) or starts_with(p.name, i.name))) candidates
order by id, source_row;

insert into incoming_variants (source_row, is_unsellable, sku, file_sku) select -id, true, sku, sku from replaced_products;
insert into product_matches select -id, id, sku, options from replaced_products;

-- An unsellable row only unpublishes its product, and is discarded if it matches none.
delete from incoming_variants i
where is_unsellable and not exists (select from product_matches m where m.source_row = i.source_row);
update incoming_variants
set published = false, is_sku_generated = true, handle = null, options = null, name = null, name_lacks_options = false,
    description = null, category = null, image_url = null, visibility = null, featured = null, taxable = null,
    tax_class = null
where is_unsellable;

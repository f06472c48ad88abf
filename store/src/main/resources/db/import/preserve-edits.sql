-- A start-up import applies only the values that changed in the file, so that it reverts no later edit.

-- If the product predates imported_rows, an edit is indistinguishable from a change of the file, and is preserved.
create function pg_temp.is_changed(file_value anyelement, startup_value anyelement, explicit_value anyelement,
                                   is_legacy boolean) returns boolean language sql immutable as $$
    select file_value is distinct from startup_value and file_value is distinct from explicit_value
           and (not is_legacy or explicit_value is not null)
$$;

create temporary table unmerged_differences as select * from field_differences where column_names <> '{}';
analyze unmerged_differences;

update incoming_variants i
set handle = case when pg_temp.is_changed(i.handle, s.handle, e.handle, is_legacy) then i.handle end,
    options = case when pg_temp.is_changed(i.options, s.options, e.options, is_legacy) then i.options end,
    name = case when pg_temp.is_changed(i.name, s.name, e.name, is_legacy) then i.name end,
    category = case when pg_temp.is_changed(i.category, s.category, e.category, is_legacy) then i.category end,
    image_url = case when pg_temp.is_changed(i.image_url, s.image_url, e.image_url, is_legacy) then i.image_url end,
    published = case when pg_temp.is_changed(i.published, s.published, e.published, is_legacy) then i.published end,
    visibility = case when pg_temp.is_changed(i.visibility, s.visibility, e.visibility, is_legacy) then i.visibility end,
    featured = case when pg_temp.is_changed(i.featured, s.featured, e.featured, is_legacy) then i.featured end,
    taxable = case when pg_temp.is_changed(i.taxable, s.taxable, e.taxable, is_legacy) then i.taxable end,
    tax_class = case when pg_temp.is_changed(i.tax_class, s.tax_class, e.tax_class, is_legacy) then i.tax_class end,
    popularity = case when pg_temp.is_changed(i.popularity, s.popularity, e.popularity, is_legacy) then i.popularity end,
    description = case when pg_temp.is_changed(hashtextextended(i.description, 0), s.description_hash,
                                               e.description_hash, is_legacy) then i.description end,
    (price_cents, sale_price_cents, sale_starts_at, sale_ends_at) = (
        select i.price_cents, i.sale_price_cents, i.sale_starts_at, i.sale_ends_at
        where pg_temp.is_changed(pg_temp.hash_pricing(i), s.pricing_hash, e.pricing_hash, is_legacy)),
    (tracked, available, backorder, shares_stock, is_untracked_at_source) = (
        select i.tracked, i.available, i.backorder, i.shares_stock, i.is_untracked_at_source
        where pg_temp.is_changed(pg_temp.hash_stock(i), s.stock_hash, e.stock_hash, is_legacy))
from product_matches m
     left join previous_records s on s.product_id = m.id and s.is_startup
     left join previous_records e on e.product_id = m.id and not e.is_startup,
     lateral (select s.is_startup is true and s.sku is null as is_legacy) legacy
where m.source_row = i.source_row;

insert into import_warnings
select source_row, '',
       format('"%s" keeps its %s: %s. To apply the file, import it explicitly', left(m.sku, 264),
              array_to_string(preserved_names, ', '),
              case when s.is_startup and s.sku is null
                   then 'the file differs, but no record of its last import shows which of the two changed'
                   else 'the file differs, but has not changed there since its last import' end)
from (select source_row, array(select name from unnest(unmerged.column_names) name
                               where name <> all (merged.column_names)) as preserved_names
      from unmerged_differences unmerged join field_differences merged using (source_row)) preserved
     join product_matches m using (source_row) left join previous_records s on s.product_id = m.id and s.is_startup
where preserved_names <> '{}';

-- Assigns each row its final SKU.

-- At start-up, a SKU that is unchanged in the file does not replace the product's SKU.
update incoming_variants i set is_sku_generated = true
from product_matches m join imported_rows r on r.product_id = m.id
where (select is_startup from import_options) and m.source_row = i.source_row and i.sku <> m.sku
  and ((select is_file_unchanged from import_options) or coalesce(r.sku = i.sku, true));

-- The contents were imported before, so a row without a product belongs to one that was edited or deleted since.
delete from incoming_variants i
where (select is_file_unchanged from import_options)
  and not exists (select from product_matches m where m.source_row = i.source_row);

-- Values that a row omits are taken from its matched product.
update incoming_variants i
set sku = case when i.is_sku_generated then m.sku else i.sku end,
    name = case when i.name_lacks_options then pg_temp.format_variant_name(i.name, m.options) else i.name end
from product_matches m
where m.source_row = i.source_row
  and (i.is_sku_generated and i.sku <> m.sku or i.name_lacks_options and m.options <> '');

-- A duplicate SKU is assigned to a published row, then to the product that already has it, then to the first row.
-- Other rows get a suffix.
insert into duplicate_skus
select m.sku from product_matches m join incoming_variants i using (source_row)
where i.is_sku_generated
except select sku from duplicate_skus;
analyze duplicate_skus;

with ranked_rows as (
    select i.source_row,
           row_number() over (partition by i.sku collate "C"
                              order by i.published is false and not i.is_sku_generated, i.sku is distinct from m.sku,
                                       i.is_sku_generated, i.source_row) as priority
    from incoming_variants i join duplicate_skus using (sku) left join product_matches m using (source_row)
), conflicting_rows as (
    select source_row from ranked_rows where priority > 1
    union select i.source_row from incoming_variants i join unmatched_products p on p.sku = i.sku
), renamed as (
    select i.source_row, i.sku as requested_sku,
           case when starts_with(m.sku, i.sku) and substr(m.sku, length(i.sku) + 1) ~ '^-[0-9a-f]{8}$' then m.sku
                else i.sku || pg_temp.compute_sku_suffix(i.handle, i.options, i.name) end as assigned_sku
    from conflicting_rows join incoming_variants i using (source_row) left join product_matches m using (source_row)
), applied as (
    update incoming_variants i set sku = r.assigned_sku from renamed r where r.source_row = i.source_row
)
insert into import_warnings
select source_row, 'sku',
       format('Another variant has the SKU "%s", so this variant is assigned "%s"',
              left(requested_sku, 255), left(assigned_sku, 264))
from renamed;

-- At this point the warnings about SKUs are those about suffixed SKUs, which may themselves be in use.
insert into import_errors
select w.source_row, 'sku',
       format('"%s" belongs to another product; specify a unique SKU for this row', left(i.sku, 264))
from import_warnings w join incoming_variants i using (source_row)
     join (select sku, source_row from incoming_variants union all select sku, 0 from unmatched_products) other
          on other.sku = i.sku and other.source_row <> i.source_row
where w.column_id = 'sku';

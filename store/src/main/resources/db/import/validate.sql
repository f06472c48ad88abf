-- Only changed values are validated, so that any existing catalog can be exported and imported again.
insert into import_errors
select i.source_row, violation.column_id, violation.message
from (select * from incoming_variants
      where coalesce(name, '') = '' or price_cents is null or may_be_sku_list or sku ~ '[\x01-\x1f\x7f]') i
     left join product_matches m using (source_row) left join products p using (id),
     lateral (values
         ('name', case when p.id is null and i.name is null then 'A new product requires a name'
                       when i.name = '' and p.name is distinct from '' then 'The name is empty' end),
         ('price', case when p.id is null and i.price_cents is null
                             and (coalesce(i.sale_price_cents, -1) < 0 or isfinite(i.sale_starts_at)
                                  or isfinite(i.sale_ends_at))
                        then 'A new product requires a price' end),
         ('sku', case when i.sku = p.sku then null
                      when i.sku ~ '[\x01-\x1f\x7f]'
                          then 'The SKU contains a line break, tab or other control character'
                      when i.may_be_sku_list
                          then format('"%s" is a list of SKUs. Give each SKU its own row, or make SKUs from names with'
                                      ' the column mapping "sku="; if it is one SKU, prefix it with an apostrophe',
                                      left(i.file_sku, 80)) end)) violation (column_id, message)
where violation.message is not null;

insert into import_errors
select i.source_row, column_id, format('The %s is longer than %s %s', field.label, to_char(max_size, 'FM999,999'), field.unit)
from (select * from incoming_variants
      where greatest(octet_length(sku), octet_length(handle), octet_length(category), octet_length(name),
                     octet_length(image_url), octet_length(tax_class))
                > (select min(max_size) from field_limits)
         or octet_length(description) > (select max_size from field_limits where column_id = 'description')) i
     left join product_matches m using (source_row) left join products p using (id)
     cross join lateral (values
         ('sku', 'SKU', octet_length(nullif(i.sku, p.sku)), 'bytes'),
         ('handle', 'handle', octet_length(nullif(i.handle, p.handle)), 'bytes'),
         ('name', 'name', octet_length(nullif(i.name, p.name)), 'bytes'),
         ('category', 'category', octet_length(nullif(i.category, p.category)), 'bytes'),
         ('image', 'image URL', octet_length(nullif(i.image_url, p.image_url)), 'bytes'),
         ('tax_class', 'tax class', octet_length(nullif(i.tax_class, p.tax_class)), 'bytes'),
         ('description', 'description', length(nullif(i.description, p.description)), 'characters')
     ) field (column_id, label, size, unit)
     join field_limits using (column_id)
where field.size > max_size;

-- A price that is the amount charged, without a regular price beside it, updates or ends an active sale.
update incoming_variants i
set price_cents = greatest(i.price_cents, p.price_cents),
    sale_price_cents = case when i.price_cents < p.price_cents then i.price_cents else -1 end
from product_matches m join products p using (id)
where m.source_row = i.source_row and i.is_charged_price and i.price_cents is not null
  and p.sale_price_cents is not null and get_current_price(p) < p.price_cents;

-- Compares each row with its matched product. Negative stock is clamped to 0 unless backorders are allowed.
create temporary table product_changes as
select source_row, id, has_sku_change, has_field_changes, has_price_change,
       stock_differs and (select overwrite_stock from import_options) as overwrites_stock, stock_differs,
       tracked, available, backorder, current_available, current_backorder, file_available, file_backorder
from (
    select i.source_row, p.id, 'sku' = any (p.column_names) as has_sku_change,
           p.column_names <> '{}' as has_field_changes, p.column_names && '{price, sale_price}' as has_price_change,
           w.tracked, a.available, w.backorder, s.available as current_available, s.backorder as current_backorder,
           i.available as file_available, i.backorder as file_backorder,
           case when w.tracked then (a.available, w.backorder) is distinct from (s.available, s.backorder)
                else s.product_id is not null end as stock_differs
    from (select * from field_differences offset 0) p join incoming_variants i using (source_row)
         left join stock s on s.product_id = p.id,
         lateral (select coalesce(i.tracked, s.product_id is not null) as tracked,
                         coalesce(i.backorder, s.backorder, false) as backorder) w,
         lateral (select greatest(coalesce(i.available, s.available, 0),
                                  case when not w.backorder then 0 end) as available) a
) compared
where has_field_changes or stock_differs;
analyze product_changes;

create function pg_temp.format_stock(available bigint, backorder boolean) returns text language sql immutable
return coalesce(available::text || case when backorder then ' with backorders' else '' end, 'not tracked');

insert into import_warnings
select source_row, 'stock',
       format('Stock is %s in the shop and %s in the file. It is not changed unless stock=overwrite is set',
              pg_temp.format_stock(current_available, current_backorder),
              pg_temp.format_stock(case when tracked then available end, backorder))
from product_changes where stock_differs and not overwrites_stock;

insert into import_warnings
select source_row, 'sku',
       format('The SKU of this product changes from "%s" to "%s"', left(m.sku, 264), left(i.sku, 264))
from product_changes join product_matches m using (source_row) join incoming_variants i using (source_row)
where has_sku_change;

insert into import_warnings
select source_row, 'stock',
       'Variants cannot share their parent''s stock, so a new variant is created with stock 0; set its stock'
from incoming_variants where shares_stock;

insert into import_warnings
select source_row, 'published',
       format(case when source_row > 0 then '"%s" is skipped but exists in the catalog, so it is unpublished'
                   else '"%s" is unpublished, because its product changed between simple and variable' end,
              left(i.sku, 264))
from product_changes join incoming_variants i using (source_row) where is_unsellable;

insert into import_warnings
select source_row, 'stock',
       'The row has no quantity, so the product remains out of stock; specify a quantity or "untracked"'
from incoming_variants i join product_matches m using (source_row) join stock s on s.product_id = m.id
where i.is_untracked_at_source and s.available <= 0 and not s.backorder and (select overwrite_stock from import_options);

insert into import_warnings
select source_row, 'sale_price', message
from (select * from incoming_variants
      where sale_price_cents >= 0 or source_row in (select source_row from product_changes)) i
     left join product_matches m using (source_row) left join products p using (id),
     lateral (select coalesce(i.price_cents, p.price_cents) as regular_cents,
                     coalesce(i.sale_price_cents, p.sale_price_cents) as sale_cents,
                     coalesce(i.sale_starts_at, p.sale_starts_at) as starts_at,
                     coalesce(i.sale_ends_at, p.sale_ends_at) as ends_at) merged,
     lateral (select case
         when sale_cents > regular_cents then 'The sale price is above the regular price, so the regular price is charged'
         when regular_cents is null then 'The row has no regular price, so the sale price is also the regular price'
         when ends_at <= starts_at then 'The sale ends before it starts, so the regular price is charged'
         when i.sale_price_cents is not null and i.sale_ends_at is null and ends_at <= now()
             then 'The stored sale dates are in the past, so the regular price is charged; specify sale_ends_at'
         end as message) checked
where sale_cents >= 0 and message is not null;

update import_warnings w set source_row = r.source_row from replaced_products r where w.source_row = -r.id;

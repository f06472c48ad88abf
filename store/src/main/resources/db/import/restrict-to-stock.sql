-- An inventory file changes only the stock of existing products.
with skipped as (
    delete from incoming_variants i where not exists (select from product_matches m where m.source_row = i.source_row)
    returning source_row, sku
)
insert into import_warnings
select source_row, 'handle',
       format('"%s" is skipped: the catalog has no such variant; import the product export first', left(sku, 264))
from skipped;

update incoming_variants set is_sku_generated = true, handle = null, options = null;

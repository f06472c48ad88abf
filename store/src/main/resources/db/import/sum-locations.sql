-- Reduces an inventory file, which has a row for each variant and location, to one row for each variant.
create temporary table location_quantities as
select min(source_row) as source_row, max(source_row) as last_source_row, sku, handle, options,
       min(available) as available, min(available) <> max(available) as differs
from staged_rows group by sku, handle, options, location;

insert into import_errors
select last_source_row, 'location',
       format('Row %s has a different quantity for this variant and location; remove one of the two rows', source_row)
from location_quantities where differs;

truncate staged_rows;
insert into staged_rows (source_row, is_parent, is_unsellable, sku, handle, options, tracked, available)
select min(source_row), false, false, sku, handle, options, nullif(count(available) > 0, false), sum(available)
from location_quantities group by sku, handle, options;

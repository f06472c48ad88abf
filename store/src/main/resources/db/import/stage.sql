-- Every step scans entire tables. A nested loop over a temporary table with a low row estimate takes quadratic time.
set local enable_nestloop = off;
set local enable_mergejoin = off;
set local jit = off;
set local work_mem = '64MB';
set local statement_timeout = 0;
-- The temporary tables are scanned and analyzed repeatedly, and only for row counts. write.sql resets the target.
set local temp_buffers = '64MB';
set local default_statistics_target = 5;

-- Null is unspecified. "No sale" is the sale price -1, and an open sale bound is -infinity or infinity.
create temporary table staged_rows (
    source_row bigint, is_parent boolean, is_unsellable boolean, parent_key text, source_id text, sku text,
    may_be_sku_list boolean, handle text, options text, title text, name text, description text, category text,
    price_cents bigint, is_charged_price boolean, sale_price_cents bigint, sale_starts_at timestamptz,
    sale_ends_at timestamptz, image_url text, published boolean, visibility text, featured boolean, taxable boolean,
    tax_class text, popularity bigint, tracked boolean, available bigint, backorder boolean,
    is_untracked_at_source boolean, location text
);
create temporary table import_options (match_by_sku boolean, overwrite_stock boolean, is_startup boolean,
                                       is_file_unchanged boolean);
create temporary table field_limits (column_id text, max_size integer);
create temporary table replaced_products (source_row bigint, id bigint, sku text, options text);
create temporary table import_warnings (source_row bigint, column_id text, message text);
create temporary table import_errors (like import_warnings);

-- Disambiguates a duplicate SKU. The suffix depends only on the variant, not on the row order.
create function pg_temp.compute_sku_suffix(handle text, options text, name text) returns text language sql immutable
return '-' || left(md5(coalesce(handle, '') || '/' || coalesce(nullif(options, ''), name, '')), 8);

create function pg_temp.format_variant_name(title text, options text) returns text language sql immutable
return case when coalesce(options, '') in ('', title) or title = '' then title else title || ' - ' || options end;

create function pg_temp.format_slug(words text) returns text language sql immutable
return regexp_replace(lower(normalize(words) collate search_letters), '[\s/,]+', '-', 'g') collate "default";

-- The SKU of a row that has neither a SKU nor a handle.
create function pg_temp.derive_sku(name text) returns text language sql immutable
return pg_temp.format_slug(regexp_replace(left(name, 200), '[\x01-\x1f\x7f]', ' ', 'g'));

-- Whether the handle was derived from a WooCommerce ID, which another shop may use for an unrelated product.
create function pg_temp.is_id_handle(handle text) returns boolean language sql immutable
return handle ~ '^product-[0-9]+$';

-- The values that a file last specified for each product; null is unspecified. A start-up import compares its rows with
-- them, so that it applies only what changed in the file. Start-up and explicit imports have separate records, because
-- an explicit import of another file is an edit that a start-up import must preserve.
-- As in stock, there is no foreign key, so that TRUNCATE products works. An import deletes orphaned records.
create table imported_rows (
    product_id       bigint not null,
    is_startup       boolean not null,
    sku              text, -- null if the product predates this table, so its imported values are unknown
    handle           text,
    options          text,
    name             text,
    description_hash bigint,
    category         text,
    image_url        text,
    published        boolean,
    visibility       text,
    featured         boolean,
    taxable          boolean,
    tax_class        text,
    popularity       bigint,
    pricing_hash     bigint, -- the regular price, the sale price and the sale dates
    stock_hash       bigint,
    row_hash         bigint, -- every value of the last row, so that an unchanged row is not recorded again
    primary key (product_id, is_startup)
);
insert into imported_rows (product_id, is_startup)
select id, true from products where (select kind from shop) is distinct from 'demo';

-- Whether imported_rows has the start-up records of the contents with this digest.
alter table imported_files add column has_startup_records boolean not null default false;

-- The ID of each product in the WooCommerce shop that exported it. It is not unique: files may come from several shops.
create table product_source_ids (
    product_id bigint primary key,
    source_id  text not null
);

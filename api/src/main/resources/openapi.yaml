openapi: 3.1.0
info:
  title: Storefront
  version: 0.1.0
  license: {name: Apache-2.0, identifier: Apache-2.0}
  description: >-
    Money is an integer count of minor units. GET /shop returns whether prices include tax. Bodies are read as JSON
    whatever their Content-Type; null counts as absent. Customer routes ignore unknown fields and query parameters, and
    admin routes reject them. HEAD works wherever GET does.
paths:
  /health:
    get:
      tags: [Operations]
      summary: Whether the process is running
      responses:
        "200": {$ref: "#/components/responses/Ok"}
  /ready:
    get:
      tags: [Operations]
      summary: Whether the instance is warm and can reach Postgres
      responses:
        "200": {$ref: "#/components/responses/Ok"}
        default: {$ref: "#/components/responses/Problem"}
  /products/{id}:
    get:
      tags: [Shopping]
      summary: One published product
      parameters:
        - $ref: "#/components/parameters/ProductId"
      responses:
        "200":
          description: The product, with an ETag
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Product"}
        "304": {description: If-None-Match has the current ETag}
        default: {$ref: "#/components/responses/Problem"}
  /products:
    get:
      tags: [Shopping]
      summary: A page of published products
      parameters:
        - {name: category, in: query, description: An exact match, schema: {type: string}, example: toys}
        - {name: handle, in: query, description: The variants of one product, schema: {type: string}}
        - name: sort
          in: query
          description: Ties are in id order. A cursor works only with the sort that it came from.
          schema: {type: string, enum: [id, price, -price, popular], default: id}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: cursor, in: query, description: The previous page's next_cursor, schema: {type: string}}
      responses:
        "200":
          description: The page, with an ETag
          content:
            application/json:
              schema:
                type: object
                required: [products, next_cursor]
                additionalProperties: false
                properties:
                  products: {type: array, items: {$ref: "#/components/schemas/Product"}}
                  next_cursor: {type: [string, "null"], description: Null on the last page}
        "304": {description: If-None-Match has the current ETag}
        default: {$ref: "#/components/responses/Problem"}
  /search:
    get:
      tags: [Shopping]
      summary: Up to 20 products that match every search term
      parameters:
        - {name: q, in: query, required: true, schema: {type: string, minLength: 1, maxLength: 200}, example: oak}
      responses:
        "200":
          description: The trimmed query and its results
          content:
            application/json:
              schema:
                type: object
                required: [query, results]
                additionalProperties: false
                properties:
                  query: {type: string}
                  results: {type: array, items: {$ref: "#/components/schemas/Result"}}
        default: {$ref: "#/components/responses/Problem"}
  /home:
    get:
      tags: [Shopping]
      summary: Featured products, the ten most popular, and the banner
      responses:
        "200":
          description: The home page
          content:
            application/json:
              schema:
                type: object
                required: [featured, top_products, banner]
                additionalProperties: false
                properties:
                  featured: {type: array, items: {$ref: "#/components/schemas/Result"}}
                  top_products: {type: array, items: {$ref: "#/components/schemas/Product"}}
                  banner: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /cart/checkout:
    post:
      tags: [Shopping]
      summary: A quote for a cart; stores nothing
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Cart"}
            example: {items: [{sku: SKU-000001, qty: 2}], region: UK}
      responses:
        "200":
          description: The quote
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Receipt", unevaluatedProperties: false}
        default: {$ref: "#/components/responses/Problem"}
  /shop:
    get:
      tags: [Shopping]
      summary: The shop's currency and tax settings
      responses:
        "200":
          description: The settings
          content:
            application/json:
              schema:
                type: object
                required: [currency, prices_include_tax, default_region, regions]
                additionalProperties: false
                properties:
                  currency: {type: string, description: An ISO 4217 code}
                  prices_include_tax: {type: boolean}
                  default_region: {type: string}
                  regions:
                    type: array
                    items: {type: string}
                    description: The regions in TAX_RATES, sorted. An upstream tax service may support different ones.
        default: {$ref: "#/components/responses/Problem"}
  /products/{id}/stock:
    get:
      tags: [Shopping]
      summary: The number of units available
      parameters:
        - $ref: "#/components/parameters/ProductId"
      responses:
        "200":
          description: The stock, never cached
          content:
            application/json:
              schema:
                type: object
                required: [id, available]
                additionalProperties: false
                properties:
                  id: {type: integer, format: int64}
                  available: {type: [integer, "null"], description: Null when not tracked or open to backorders}
        default: {$ref: "#/components/responses/Problem"}
  /orders:
    post:
      tags: [Orders]
      summary: Place an order and reserve its stock
      description: >-
        A retry with the same key, email and body returns the existing order, with the header Idempotent-Replayed.
        An order that would exceed UNPAID_UNIT_LIMIT gets 429 unpaid_limit.
      parameters:
        - name: Idempotency-Key
          in: header
          required: true
          description: A new random value for each order, reused for its retries
          schema: {type: string, minLength: 1}
          example: 7d1f0c52
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Cart"
              required: [email]
              properties:
                email: {type: string, maxLength: 254}
                expected_total_cents: {type: integer, minimum: 0, description: Any other total is price_changed}
            example: {items: [{sku: SKU-000001, qty: 2}], email: ada@example.com}
      responses:
        "201": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{id}:
    get:
      tags: [Orders]
      summary: One order, without contact details
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /orders/{id}/cancel:
    post:
      tags: [Orders]
      summary: Cancel an unpaid order and restock it
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders:
    get:
      tags: [Admin]
      summary: A page of orders, newest first
      security: [{adminToken: []}]
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/OrderStatus"}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: cursor, in: query, description: The previous page's next_cursor, schema: {type: string}}
      responses:
        "200":
          description: The page
          content:
            application/json:
              schema:
                type: object
                required: [orders, next_cursor]
                additionalProperties: false
                properties:
                  orders: {type: array, items: {$ref: "#/components/schemas/OwnersOrder"}}
                  next_cursor: {type: [string, "null"], description: Null on the last page}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{id}/paid:
    post:
      tags: [Admin]
      summary: Record a payment; an expired order reserves its stock again
      security: [{adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200": {$ref: "#/components/responses/OwnersOrder"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/orders/{id}/cancel:
    post:
      tags: [Admin]
      summary: Cancel an order, paid or not, and restock it
      security: [{adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/OrderId"
      responses:
        "200": {$ref: "#/components/responses/OwnersOrder"}
        default: {$ref: "#/components/responses/Problem"}
  /reports/revenue:
    post:
      tags: [Workloads]
      summary: The exact revenue of up to 32 MiB of orders; served with the demo catalog only
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: array
              items:
                type: object
                required: [qty, unit_price]
                properties:
                  qty: {type: integer, format: int64, minimum: 0}
                  unit_price: {$ref: "#/components/schemas/UnitPrice"}
            example: [{qty: 3, unit_price: 0.99}]
      responses:
        "200":
          description: The sum, rounded half up once
          content:
            application/json:
              schema:
                type: object
                required: [orders, revenue_cents]
                additionalProperties: false
                properties:
                  orders: {type: integer}
                  revenue_cents: {type: integer, format: int64}
        default: {$ref: "#/components/responses/Problem"}
  /v1/processorder:
    post:
      tags: [Workloads]
      summary: Reserve items at an external warehouse over gRPC; served when INVENTORY_URL is set
      parameters:
        - {name: X-Request-Id, in: header, description: "The order's id, which makes a retry safe", schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [items]
              properties:
                customer_id: {type: string}
                items:
                  type: array
                  minItems: 1
                  maxItems: 500
                  items:
                    type: object
                    required: [item_id, sku, quantity]
                    properties:
                      item_id: {type: string, minLength: 1, description: Different for each item}
                      sku: {type: string, minLength: 1}
                      quantity: {type: integer, format: int64, minimum: 1}
                      unit_price: {$ref: "#/components/schemas/UnitPrice"}
            example: {items: [{item_id: a, sku: SKU-001, quantity: 2, unit_price: 799.0}]}
      responses:
        "200":
          description: The order, with the items completed before its timeout
          content:
            application/json:
              schema:
                type: object
                required: [order_id, status, total_amount, processed_at, confirmed_items]
                additionalProperties: false
                properties:
                  order_id: {type: string}
                  status: {enum: [CONFIRMED, PARTIALLY_CONFIRMED, TIMED_OUT]}
                  total_amount: {type: number, description: Over all requested items}
                  processed_at: {type: string, format: date-time}
                  confirmed_items:
                    type: array
                    items:
                      type: object
                      required: [item_id, sku, available_qty, reserved, status]
                      additionalProperties: false
                      properties:
                        item_id: {type: string}
                        sku: {type: string}
                        available_qty: {type: integer, description: "The amount reserved, or else the amount available"}
                        reserved: {type: boolean}
                        status: {enum: [CONFIRMED, OUT_OF_STOCK, PROCESSING_ERROR]}
                        error: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /admin/products:
    post:
      tags: [Admin]
      summary: Create a product
      security: [{adminToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProductFields", required: [sku, name, price_cents]}
            example: {sku: MUG-1, name: Stoneware mug, price_cents: 1250, stock: 40}
      responses:
        "201": {$ref: "#/components/responses/EditedProduct"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/products/{id}:
    patch:
      tags: [Admin]
      summary: Update the specified fields of a product
      security: [{adminToken: []}]
      parameters:
        - $ref: "#/components/parameters/ProductId"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProductFields"}
            example: {price_cents: 7999}
      responses:
        "200": {$ref: "#/components/responses/EditedProduct"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/banner:
    put:
      tags: [Admin]
      summary: Set the home page's banner
      security: [{adminToken: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Banner"}
            example: {text: Winter sale}
      responses:
        "200":
          description: The banner as saved
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Banner"}
        default: {$ref: "#/components/responses/Problem"}
  /admin/catalog/import:
    post:
      tags: [Admin]
      summary: Import a Shopify, WooCommerce or plain CSV, atomically
      description: >-
        The demo returns wrong_state, as does a shop's first Shopify or WooCommerce import until PRICES_INCLUDE_TAX is
        set. A concurrent import gets request_in_progress. docs/catalog-import.md describes the formats.
      security: [{adminToken: []}]
      parameters:
        - {name: dry_run, in: query, description: Report without saving, schema: {type: boolean, default: false}}
        - name: stock
          in: query
          description: Whether existing products take their stock from the file. New ones always do.
          schema: {type: string, enum: [keep, overwrite], default: keep}
        - {name: charset, in: query, schema: {type: string, default: UTF-8}}
        - name: columns
          in: query
          description: >-
            Maps the file's headers to fields, as in sku=Item No,name=Title,price=Retail. A field with an empty header
            is not imported.
          schema: {type: string}
      requestBody:
        required: true
        description: The file itself, up to 200 MiB
        content:
          text/csv:
            schema: {type: string}
            example: "sku,name,price,stock\nMUG-1,Stoneware mug,12.50,40\n"
      responses:
        "200":
          description: The changes, which a dry run does not save
          content:
            application/json:
              schema:
                type: object
                required: [created, updated, unchanged, warnings, price_changes, missing_products]
                additionalProperties: false
                properties:
                  created: {type: integer}
                  updated: {type: integer}
                  unchanged: {type: integer}
                  warnings: {$ref: "#/components/schemas/ImportNotes"}
                  warnings_omitted: {type: integer, description: The number of omitted entries; absent if 0}
                  price_changes:
                    type: array
                    maxItems: 100
                    description: Existing products whose regular price or sale price changes
                    items:
                      type: object
                      required: [row, sku, old_price_cents, new_price_cents]
                      additionalProperties: false
                      properties:
                        row: {type: integer}
                        sku: {type: string}
                        old_price_cents: {type: integer}
                        new_price_cents: {type: integer}
                        old_sale_price_cents: {type: [integer, "null"]}
                        new_sale_price_cents: {type: [integer, "null"]}
                  price_changes_omitted: {type: integer, description: The number of omitted entries; absent if 0}
                  missing_products:
                    type: array
                    maxItems: 100
                    description: Published products that were imported before and are not in this file. They are unchanged.
                    items:
                      type: object
                      required: [id, sku, name]
                      additionalProperties: false
                      properties:
                        id: {type: integer}
                        sku: {type: string}
                        name: {type: string}
                  missing_products_omitted: {type: integer, description: The number of omitted entries; absent if 0}
        "422":
          description: invalid_catalog
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
                required: [errors]
                properties:
                  errors: {$ref: "#/components/schemas/ImportNotes"}
                  errors_omitted: {type: integer, description: The number of omitted entries; absent if 0}
        default: {$ref: "#/components/responses/Problem"}
  /admin/catalog/export:
    get:
      tags: [Admin]
      summary: Every product, as a CSV that imports back unchanged
      security: [{adminToken: []}]
      responses:
        "200":
          description: The file
          content:
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
  /admin/metrics:
    get:
      tags: [Operations]
      summary: Prometheus metrics
      security: [{adminToken: []}]
      responses:
        "200":
          description: The text format
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Problem"}
components:
  securitySchemes:
    adminToken: {type: http, scheme: bearer, description: The value of ADMIN_TOKEN}
  parameters:
    OrderId: {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    ProductId: {name: id, in: path, required: true, schema: {type: integer, format: int64, minimum: 1}, example: 1}
  responses:
    Ok:
      description: Success
      content:
        application/json:
          schema:
            type: object
            required: [status]
            additionalProperties: false
            properties:
              status: {const: ok}
    Problem:
      description: An error (RFC 9457). A 503 has Retry-After.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Order:
      description: The order in its current status
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Order", unevaluatedProperties: false}
    OwnersOrder:
      description: The order in its current status, with contact details
      content:
        application/json:
          schema: {$ref: "#/components/schemas/OwnersOrder"}
    EditedProduct:
      description: The product as saved. Here price_cents is the regular price, so the response is a valid PATCH body.
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/PublicFields"
            required: [stock, published, featured, taxable, popularity, backorder, tax_class, visibility,
                       sale_price_cents, sale_starts_at, sale_ends_at, current_price_cents]
            unevaluatedProperties: false
            properties:
              stock: {type: [integer, "null"], description: Null when stock is not tracked; below zero when units are on backorder}
              published: {type: boolean}
              featured: {type: boolean}
              taxable: {type: boolean}
              popularity: {type: integer}
              backorder: {type: boolean, description: False when stock is not tracked}
              tax_class: {type: string}
              visibility: {$ref: "#/components/schemas/Visibility"}
              sale_price_cents: {type: [integer, "null"]}
              sale_starts_at: {type: [string, "null"], format: date-time}
              sale_ends_at: {type: [string, "null"], format: date-time}
              current_price_cents: {type: integer, description: The price charged now}
  schemas:
    Problem:
      type: object
      required: [title, status, detail, code]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string, description: Names the invalid value and the expected one}
        code:
          enum: [bad_id, bad_query, bad_json, invalid_cart, unknown_sku, bad_region, invalid_order, invalid_product,
                 unauthorized, product_not_found, order_not_found, not_found, method_not_allowed, out_of_stock,
                 price_changed, request_in_progress, wrong_state, duplicate_sku, body_too_large,
                 idempotency_key_reused, invalid_catalog, unpaid_limit, internal, upstream_failed, unavailable, upstream_timeout]
    PublicFields:
      type: object
      required: [id, sku, handle, name, description, category, price_cents, image_url]
      properties:
        id: {type: integer, format: int64}
        sku: {type: string}
        handle: {type: string, description: Shared by the variants of one product}
        name: {type: string}
        description: {type: string}
        category: {type: string}
        price_cents: {type: integer, description: "For a customer, the price charged now"}
        image_url: {type: [string, "null"]}
    Product: {$ref: "#/components/schemas/PublicFields", unevaluatedProperties: false}
    Visibility:
      enum: [visible, catalog, search, hidden]
      description: >-
        Whether a published product is in lists and search, only in lists, only in search, or in neither. It can always
        be read by id or handle, and ordered.
    ProductFields:
      type: object
      description: Lengths are in UTF-8 bytes, except that of description.
      additionalProperties: false
      properties:
        id: {type: integer, format: int64, description: "Only in a PATCH, and equal to the id in the path"}
        sku: {type: string, minLength: 1, maxLength: 2000}
        handle: {type: string, maxLength: 2000}
        name: {type: string, minLength: 1, maxLength: 4000}
        description: {type: string, maxLength: 100000}
        category: {type: string, maxLength: 2000}
        price_cents: {type: integer, minimum: 0, maximum: 1000000000, description: The regular price}
        sale_price_cents: {type: integer, minimum: 0, maximum: 1000000000, description: At most price_cents}
        sale_starts_at: {type: string, description: "RFC 3339, inclusive. Empty removes the date."}
        sale_ends_at: {type: string, description: "RFC 3339, exclusive. Empty removes the date."}
        clear_sale: {type: boolean, description: True removes the sale price and both dates}
        current_price_cents: {type: integer, description: "Read-only: ignored if id is present, and otherwise rejected"}
        tax_class: {type: string, maxLength: 2000, description: A class in TAX_RATES; empty is the standard rate}
        visibility: {$ref: "#/components/schemas/Visibility"}
        image_url: {type: string, maxLength: 8000, description: Empty removes the image}
        stock: {type: integer, minimum: -1000000000, maximum: 1000000000, description: Negative only if backorder is true}
        track_stock: {type: boolean, description: False stops tracking stock}
        published: {type: boolean}
        featured: {type: boolean}
        taxable: {type: boolean}
        popularity: {type: integer, format: int64}
        backorder:
          type: boolean
          description: Whether tracked stock may become negative. False raises a negative stock to 0.
    Result:
      type: object
      required: [id, sku, name, price_cents]
      additionalProperties: false
      properties:
        id: {type: integer, format: int64}
        sku: {type: string}
        name: {type: string}
        price_cents: {type: integer}
    ImportNotes:
      type: array
      maxItems: 100
      items:
        type: object
        required: [row, column, message]
        additionalProperties: false
        properties:
          row: {type: integer, description: As a spreadsheet numbers it}
          column: {type: string, description: The header; empty for the entire row}
          message: {type: string}
    UnitPrice: {type: number, minimum: 0, description: At most 12 digits before the point and 6 after}
    OrderStatus: {enum: [placed, paid, cancelled, expired]}
    Order:
      $ref: "#/components/schemas/Receipt"
      required: [id, status]
      properties:
        id: {type: string, format: uuid, description: The customer's only credential}
        status: {$ref: "#/components/schemas/OrderStatus"}
    OwnersOrder:
      $ref: "#/components/schemas/Order"
      required: [email, shipping_address, region, placed_at]
      unevaluatedProperties: false
      properties:
        email: {type: string}
        shipping_address: {type: [object, string, "null"]}
        region: {type: string}
        placed_at: {type: string, format: date-time}
    Banner:
      type: object
      required: [text]
      properties:
        text: {type: string, maxLength: 10000}
    Cart:
      type: object
      required: [items]
      properties:
        items:
          type: array
          minItems: 1
          maxItems: 500
          description: A repeated SKU merges into its first line, and the sum has the same limit as one qty
          items:
            type: object
            required: [sku, qty]
            properties:
              sku: {type: string, minLength: 1}
              qty: {type: integer, minimum: 1, maximum: 10000}
        region: {type: string, description: "When absent, the country of shipping_address, or else the default region"}
        shipping_address:
          type: [object, string]
          description: >-
            Any shape; an order stores up to 4,000 characters as JSON. A two-letter country_code or country determines
            the region (GB is UK), and a region that contradicts it is bad_region.
    Receipt:
      type: object
      required: [lines, subtotal_cents, tax_cents, total_cents, currency]
      properties:
        lines:
          type: array
          items:
            type: object
            required: [sku, qty, unit_price_cents, line_total_cents]
            additionalProperties: false
            properties:
              sku: {type: string}
              qty: {type: integer}
              unit_price_cents: {type: integer}
              line_total_cents: {type: integer, format: int64}
              tax_rate: {type: number, description: "A percentage. Only in admin responses, and only if it is known"}
        subtotal_cents: {type: integer, format: int64}
        tax_cents: {type: integer, format: int64, description: "Rounded half up, once for each rate"}
        total_cents: {type: integer, format: int64}
        currency: {type: string}
        prices_include_tax: {const: true, description: Present if the subtotal already includes tax_cents}

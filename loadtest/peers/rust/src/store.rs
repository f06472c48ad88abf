//! Postgres: a fixed pool, and statements prepared once per connection.

use std::time::Duration;

use axum::http::StatusCode;
use deadpool_postgres::{Manager, ManagerConfig, Object, Pool, RecyclingMethod};
use serde::Serialize;
use tokio::time::{Instant, timeout_at};
use tokio_postgres::types::ToSql;
use tokio_postgres::{NoTls, Row};

use crate::StartupError;
use crate::problem::{Problem, Result};

const TIMEOUT: Duration = Duration::from_millis(1500);

macro_rules! select_products {
    ($clauses:literal) => {
        concat!(
            "select id, sku, handle, name, description, category, price_cents, image_url from products where ",
            $clauses
        )
    };
}

/// The constant limit (max page size plus one) lets Postgres reuse one plan.
macro_rules! select_page {
    ($condition:literal) => {
        concat!(
            "select * from (",
            select_products!("listed and "),
            $condition,
            " order by id limit 101) page order by id limit $2"
        )
    };
}

pub struct Store {
    pool: Pool,
}

pub struct Shop {
    pub id: String,
    pub is_demo: bool,
}

/// A product whose text is borrowed from its row.
#[derive(Serialize)]
pub struct Product<'a> {
    pub id: i64,
    sku: &'a str,
    handle: &'a str,
    name: &'a str,
    description: &'a str,
    category: &'a str,
    price_cents: i64,
    image_url: Option<&'a str>,
}

pub struct ProductRows(Vec<Row>);

impl ProductRows {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Product<'_>> {
        self.0.iter().map(|row| Product {
            id: row.get(0),
            sku: row.get(1),
            handle: row.get(2),
            name: row.get(3),
            description: row.get(4),
            category: row.get(5),
            price_cents: row.get(6),
            image_url: row.get(7),
        })
    }
}

#[derive(Clone, Copy)]
pub struct Pricing {
    pub cents: i64,
    pub taxable: bool,
}

impl Store {
    /// Opens every connection before it returns.
    pub async fn connect(url: &str, size: usize) -> std::result::Result<Self, StartupError> {
        let no_check_on_checkout = ManagerConfig { recycling_method: RecyclingMethod::Fast };
        let config = url.parse().map_err(|error| format!("DATABASE_URL: {error}"))?;
        let pool = Pool::builder(Manager::from_config(config, NoTls, no_check_on_checkout)).max_size(size).build()?;
        let mut connections = Vec::with_capacity(size);
        for _ in 0..size {
            connections.push(pool.get().await?);
        }
        Ok(Self { pool })
    }

    pub async fn read_shop(&self) -> std::result::Result<Shop, StartupError> {
        let client = self.pool.get().await?;
        let row = client.query_one("select id::text, kind is not distinct from 'demo' from shop", &[]).await;
        let row = row.map_err(|error| format!("cannot read the shop; run bin/storefront migrate first: {error}"))?;
        Ok(Shop { id: row.get(0), is_demo: row.get(1) })
    }

    pub async fn ping(&self) -> Result<()> {
        self.query("select 1", &[]).await.map(drop)
    }

    pub async fn find_product(&self, id: i64) -> Result<ProductRows> {
        self.query(select_products!("published and id = $1"), &[&id]).await.map(ProductRows)
    }

    pub async fn list_products(&self, category: Option<&str>, after_id: i64, limit: i64) -> Result<ProductRows> {
        let rows = match category {
            None => self.query(select_page!("id > $1"), &[&after_id, &limit]).await,
            Some(category) => {
                let sql = select_page!("category = $3 and id > $1");
                self.query(sql, &[&after_id, &limit, &category]).await
            }
        };
        rows.map(ProductRows)
    }

    pub async fn find_most_popular(&self) -> Result<ProductRows> {
        self.query(select_products!("listed order by popularity desc, id limit 10"), &[]).await.map(ProductRows)
    }

    pub async fn read_banner(&self) -> Result<String> {
        let rows = self.query("select text from banner", &[]).await?;
        Ok(rows.first().map(|row| row.get(0)).unwrap_or_default())
    }

    pub async fn find_prices(&self, skus: &[&str]) -> Result<Vec<(String, Pricing)>> {
        let sql =
            "select sku, price_cents, taxable from products where published and sku = any((select $1::text[])::text[])";
        let rows = self.query(sql, &[&skus]).await?;
        Ok(rows.iter().map(|row| (row.get(0), Pricing { cents: row.get(1), taxable: row.get(2) })).collect())
    }

    async fn query(&self, sql: &str, params: &[&(dyn ToSql + Sync)]) -> Result<Vec<Row>> {
        let deadline = Instant::now() + TIMEOUT;
        // Boxed because the pool's future contains a connection attempt, which would enlarge every handler's future.
        let Ok(Ok(client)) = timeout_at(deadline, Box::pin(self.pool.get())).await else {
            return Err(create_unavailable_problem());
        };
        let rows = async { client.query(&client.prepare_cached(sql).await?, params).await };
        match timeout_at(deadline, rows).await {
            Ok(rows) => rows.map_err(|_| create_unavailable_problem()),
            Err(_) => {
                drop(Object::take(client)); // a connection that timed out must not return to the pool
                Err(create_unavailable_problem())
            }
        }
    }
}

fn create_unavailable_problem() -> Problem {
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "the database is unavailable")
}

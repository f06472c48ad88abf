//! Settings from the environment.

use std::str::FromStr;

pub struct Settings {
    pub host: String,
    pub port: u16,
    pub database_url: String,
    pub redis_url: String,
    pub upstream_url: String,
    pub inventory_url: Option<String>,
    pub currency: String,
    pub default_region: String,
    pub pool_size: usize,
    pub worker_count: usize,
}

impl Settings {
    pub fn from_env() -> Result<Self, String> {
        Ok(Self {
            host: read_optional("HOST").unwrap_or_else(|| "127.0.0.1".into()),
            port: parse_positive("PORT", 8080)?,
            database_url: read_required("DATABASE_URL")?,
            redis_url: read_required("REDIS_URL")?,
            upstream_url: read_required("UPSTREAM_URL")?,
            inventory_url: read_optional("INVENTORY_URL"),
            currency: read_optional("CURRENCY").unwrap_or_else(|| "GBP".into()),
            default_region: read_optional("DEFAULT_REGION").unwrap_or_else(|| "UK".into()),
            pool_size: parse_positive("DB_POOL_SIZE", 10)?,
            worker_count: parse_positive("SVC_CPUS", 2.0_f64)?.ceil() as usize,
        })
    }
}

fn read_optional(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn read_required(name: &str) -> Result<String, String> {
    read_optional(name).ok_or_else(|| format!("{name} is not set"))
}

fn parse_positive<T: FromStr + PartialOrd + Default>(name: &str, default: T) -> Result<T, String> {
    let Some(text) = read_optional(name) else { return Ok(default) };
    let number = text.parse().ok().filter(|number| *number > T::default());
    number.ok_or_else(|| format!("{name} is {text:?}; expected a positive number"))
}

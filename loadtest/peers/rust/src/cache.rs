//! Cache-aside over one multiplexed Redis connection. A Redis failure is treated as a cache miss.

use std::fmt::Display;
use std::time::Duration;

use redis::aio::{ConnectionManager, ConnectionManagerConfig};
use redis::{AsyncCommands, Client};
use tokio::time::timeout;

use crate::StartupError;
use crate::problem::Result;

const TIMEOUT: Duration = Duration::from_millis(100);
const TTL_SECONDS: u64 = 600;

pub struct Cache {
    redis: ConnectionManager,
    prefix: String,
}

impl Cache {
    pub fn new(url: &str, shop_id: &str) -> std::result::Result<Self, StartupError> {
        // With zero retries there is no backoff: the first command after a Redis outage reconnects.
        let config = ConnectionManagerConfig::new().set_response_timeout(None).set_number_of_retries(0);
        let client = Client::open(url).map_err(|error| format!("REDIS_URL: {error}"))?;
        let redis = ConnectionManager::new_lazy_with_config(client, config)?;
        Ok(Self { redis, prefix: format!("storefront:{shop_id}:rust:") })
    }

    pub fn build_key(&self, name: impl Display) -> String {
        format!("{}{name}", self.prefix)
    }

    pub async fn get_or_load(&self, key: String, load: impl Future<Output = Result<Vec<u8>>>) -> Result<Vec<u8>> {
        let mut redis = self.redis.clone();
        match timeout(TIMEOUT, redis.get(&key)).await {
            Ok(Ok(Some(hit))) => Ok(hit),
            Ok(Ok(None)) => {
                let value = load.await?;
                let _ = timeout(TIMEOUT, redis.set_ex::<_, _, ()>(&key, &value, TTL_SECONDS)).await;
                Ok(value)
            }
            _ => load.await,
        }
    }
}

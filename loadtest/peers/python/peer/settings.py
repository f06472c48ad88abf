"""Settings from the environment."""

import math
import os
import sys
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    database_url: str
    redis_url: str
    upstream_url: str
    inventory_url: str
    currency: str
    default_region: str
    pool_size: int
    cpus: int

    @classmethod
    def from_env(cls) -> Self:
        return cls(
            host=_read_text("HOST", "127.0.0.1"),
            port=_read_rounded_up("PORT", "8080"),
            database_url=_read_text("DATABASE_URL"),
            redis_url=_read_text("REDIS_URL"),
            upstream_url=_read_text("UPSTREAM_URL"),
            inventory_url=os.environ.get("INVENTORY_URL", ""),
            currency=_read_text("CURRENCY", "GBP"),
            default_region=_read_text("DEFAULT_REGION", "UK"),
            pool_size=_read_rounded_up("DB_POOL_SIZE", "10"),
            cpus=_read_rounded_up("SVC_CPUS", "2"),
        )


def _read_text(name: str, default: str = "") -> str:
    return os.environ.get(name) or default or sys.exit(f"python peer: {name} is not set")


def _read_rounded_up(name: str, default: str) -> int:
    text = _read_text(name, default)
    if not text.replace(".", "", 1).isdecimal() or float(text) == 0:
        sys.exit(f"python peer: {name} is {text!r}; expected a positive number")
    return math.ceil(float(text))

#!/bin/sh
# The image's `seckill`. It is the command itself and not an entrypoint, which `docker compose exec` would skip.
set -eu
if [ -d /secrets ]; then
  : "${DATABASE_URL:=mysql://seckill:$(cat /secrets/mysql)@mysql:3306/seckill}"
  : "${REDIS_URL:=redis://:$(cat /secrets/redis)@redis:6379}"
  : "${SESSION_SECRET:=$(cat /secrets/session)}"
  export DATABASE_URL REDIS_URL SESSION_SECRET
fi
exec /opt/seckill/bin/seckill "$@"

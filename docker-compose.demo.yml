# The demo shop, at http://localhost:3000 and for this machine only:
#   docker compose -f docker-compose.yml -f docker-compose.demo.yml up --build
name: seckill-demo

services:
  app:
    command: [seckill, start, --demo]
    # Replaced whole, so that a real shop's database, mail and Stripe keys in .env are left out.
    environment: !override
      PUBLIC_URL: http://localhost:3000
      TRUST_PROXY: uniquelocal

  nginx:
    ports: !override
      - 127.0.0.1:3000:8080

# Its one port is on IPv4.
networks:
  default:
    enable_ipv6: false

# Named outright, so that they are the demo's own under any project name.
volumes:
  secrets:
    name: seckill-demo-secrets
  mysql:
    name: seckill-demo-mysql
  redis:
    name: seckill-demo-redis
  home:
    name: seckill-demo-home
  cache:
    name: seckill-demo-cache

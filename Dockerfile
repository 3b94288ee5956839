FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
# Packing installs and builds. The image then holds the same package that `npm run test:package` checks.
RUN npm pack \
 && npm install --global --prefix /opt/seckill --ignore-scripts --no-audit --no-fund ./seckill-shop-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /opt/seckill /opt/seckill
COPY deploy/seckill.sh /usr/local/bin/seckill
RUN chmod 755 /usr/local/bin/seckill && install -d -o node -g node -m 700 /data
ENV HOST=0.0.0.0 PORT=3000 SECKILL_HOME=/data
USER node
WORKDIR /data
EXPOSE 3000
HEALTHCHECK --interval=5s --timeout=5s --start-period=120s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["seckill", "start"]

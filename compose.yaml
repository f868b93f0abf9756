# Bunco Host behind Caddy. Settings go in .env, beside this file. See docs/online.md.
name: bunco-host

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    environment:
      BUNCO_HOST_ONLINE: ${BUNCO_HOST_ONLINE:?Put the public https address in .env}
      BUNCO_HOST_INVITE_CODE: ${BUNCO_HOST_INVITE_CODE:-}
      BUNCO_HOST_CLUBS_PER_HOUR: ${BUNCO_HOST_CLUBS_PER_HOUR:-}
      # Docker picks Caddy's address from among these. No port is published here, so no outsider can call.
      BUNCO_HOST_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    # Unlike the default driver, it keeps a log from filling the disk.
    logging:
      driver: local

  # It does not wait for the app to be healthy: with the disk nearly full, parties can still play.
  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      BUNCO_HOST_ONLINE: ${BUNCO_HOST_ONLINE}
      BUNCO_HOST_UPSTREAM: app:8021
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    logging:
      driver: local

volumes:
  data:
  certificates:

# docker compose up                           one server for a LAN: plain HTTP, on port 8080
# SITE=race.example.org docker compose up     the same for the internet: behind Caddy, with HTTPS
# docker compose --profile cluster up caddy   Caddy, two nodes and PostgreSQL, on ports 80 and 443
#
# The cluster needs POSTGRES_PASSWORD in a .env file. See docs/deploy.md.

name: spider-race

x-server: &server
  build: .
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]

x-operator: &operator
  SPIDER_RACE_OPERATOR_KEY: ${OPERATOR_KEY:-}
  SPIDER_RACE_CONTACT: ${CONTACT:-}
  SPIDER_RACE_ZONE: ${ZONE:-UTC}

x-node: &node
  <<: *server
  profiles: [cluster]
  networks: [cluster]
  environment:
    <<: *operator
    SPIDER_RACE_DATABASE: postgresql://spider@postgres/spider
    SPIDER_RACE_TRUSTED_PROXY: &subnet ${CLUSTER_SUBNET:-172.29.104.0/24}
    # Not ":?", which would stop the single server too. PostgreSQL refuses an empty password.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:-}
  depends_on:
    postgres:
      condition: service_healthy

x-caddy: &caddy
  image: caddy:2-alpine
  restart: unless-stopped
  # Caddy takes a slash after the domain for the only path to serve.
  command: ["sh", "-c", "SITE=$${SITE%/} exec caddy run --config /etc/caddy/Caddyfile"]
  ports: ["80:80", "443:443"]
  volumes:
    - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
    - caddy:/data

services:
  server:
    <<: *server
    networks: [access]
    # With a SITE, only Caddy and this machine reach the server.
    ports: ["${SITE:+127.0.0.1:}${PORT:-8080}:8080"]
    environment:
      <<: *operator
      SPIDER_RACE_HOST: "::"
      # The private ranges, from which Docker numbers its networks.
      SPIDER_RACE_TRUSTED_PROXY: ${SITE:+10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7}
    volumes: [sqlite:/data]

  https:
    <<: *caddy
    networks: [access]
    deploy:
      replicas: 0${SITE:+1} # One with a SITE, and none without.
    environment:
      SITE: ${SITE:-}
      NODES: server:8080

  node1: *node
  node2: *node

  caddy:
    <<: *caddy
    profiles: [cluster]
    networks: [access, cluster]
    environment:
      SITE: ${SITE:-:80}
      NODES: node1:8080 node2:8080
    depends_on: [node1, node2]

  postgres:
    image: postgres:17-alpine
    profiles: [cluster]
    networks: [cluster]
    restart: unless-stopped
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, because the server that initialises a new volume answers on its socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spider]
      interval: 2s
      start_period: 30s

networks:
  # Where players arrive. Into a network without IPv6, Docker relays IPv6 clients from an address
  # of its own, and they would all share that address's limits.
  access:
    enable_ipv6: ${IPV6:-true}
  cluster:
    ipam:
      config:
        - subnet: *subnet

volumes:
  sqlite:
  postgres:
  caddy:

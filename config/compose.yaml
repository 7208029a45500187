# docker compose -f config/compose.yaml up --build
# Two replicas behind nginx. They share its network, so nginx.conf serves here unchanged.
name: tenconv

x-replica: &replica
  build: ..
  network_mode: service:proxy
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # max_memory and workers follow these.
  mem_limit: 2g
  cpus: 2
  # Longer than drain_delay + drain.
  stop_grace_period: 25s

services:
  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]

  replica-1:
    <<: *replica
    environment:
      TENCONV_LISTEN: 127.0.0.1:8081

  replica-2:
    <<: *replica
    environment:
      TENCONV_LISTEN: 127.0.0.1:8082

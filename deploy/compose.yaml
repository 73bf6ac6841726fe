# nginx, caching, in front of several replicas and their class store:
#   docker compose -f deploy/compose.yaml up --build
name: ucurve

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  ucurve:
    <<: *confined
    build: ..
    environment:
      UCURVE_PREFIX: ${UCURVE_PREFIX:-}
      UCURVE_CLASS_KEY: ${UCURVE_CLASS_KEY:-}
      UCURVE_DATABASE: postgresql://ucurve@postgres/ucurve
      PGPASSWORD: &password ${DATABASE_PASSWORD:-ucurve}
      FORWARDED_ALLOW_IPS: "*" # only nginx can reach a replica, and it names the client
    networks: [default, store]
    depends_on: [postgres]
    deploy:
      replicas: ${REPLICAS:-3}
      resources:
        limits: { cpus: "1", memory: 2g }

  postgres:
    <<: *confined
    image: postgres:17-alpine
    user: postgres
    environment:
      POSTGRES_USER: ucurve
      POSTGRES_PASSWORD: *password
    networks: [store]
    volumes: ["classes:/var/lib/postgresql/data"]
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]

  nginx:
    <<: *confined
    image: nginx:1.28-alpine
    user: nginx
    ports: ["${PORT:-8050}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    tmpfs: ["/tmp:size=512m,mode=1777"]
    depends_on:
      ucurve:
        condition: service_healthy
        restart: true # nginx looks up the replicas' addresses when it starts

networks:
  store: { internal: true }

volumes:
  classes:

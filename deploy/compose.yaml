# nginx, caching, in front of several replicas:  docker compose -f deploy/compose.yaml up --build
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
    deploy:
      replicas: ${REPLICAS:-3}
      resources:
        limits: { cpus: "1", memory: 2g }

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

# The foragers on four nodes and a Prosody: docker-compose -f docker/docker-compose.yml up --build
# For a scenario of your own, `wits compose` writes a file like this one.
x-confined: &confined
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: json-file, options: {max-size: 10m, max-file: "5"}}

x-node: &node
  <<: *confined
  image: ${WITS_IMAGE_PREFIX:-}wits
  environment:
    WITS_XMPP_HOST: prosody.xmpp
    WITS_XMPP_PASSWORD_FILE: /run/secrets/password
    WITS_XMPP_CA_FILE: /run/secrets/authority.pem
    WITS_XMPP_WAIT: "60"
  volumes:
    - ../examples/foragers:/scenario:ro
    - node-secrets:/run/secrets:ro
  restart: unless-stopped
  depends_on:
    prosody.xmpp: {condition: service_healthy}

x-often: &often {interval: 15s, timeout: 30s, start_period: 2m}

services:
  # Makes the password, the certificates and Prosody's settings, or keeps those that it finds.
  # New volumes belong to root.
  secrets:
    <<: *confined
    image: ${WITS_IMAGE_PREFIX:-}wits
    build: {context: .., dockerfile: docker/Dockerfile}
    command: [compose, ., -o, /deployment]
    user: root
    network_mode: none
    volumes:
      - ../examples/foragers:/scenario:ro
      - deployment:/deployment
      - node-secrets:/deployment/secrets/nodes
      - server-secrets:/deployment/secrets/server

  prosody.xmpp:
    <<: *confined
    image: ${WITS_IMAGE_PREFIX:-}wits-prosody
    build: {context: ., dockerfile: prosody.Dockerfile}
    volumes: ["server-secrets:/etc/wits:ro"]
    restart: unless-stopped
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck: {<<: *often, interval: 3s, test: [CMD, bash, /etc/wits/check.sh]}

  scouts:
    <<: *node
    command: [run, ., --node, scouts]
    healthcheck: {<<: *often, test: [CMD, wits, status, ., --node, scouts]}

  porters:
    <<: *node
    command: [run, ., --node, porters]
    healthcheck: {<<: *often, test: [CMD, wits, status, ., --node, porters]}

  stage:
    <<: *node
    command: [run, ., --node, stage]
    healthcheck: {<<: *often, test: [CMD, wits, status, ., --node, stage]}

  services:
    <<: *node
    command: [run, ., --node, services]
    healthcheck: {<<: *often, test: [CMD, wits, status, ., --node, services]}

volumes:
  deployment:
  node-secrets:
  server-secrets:

# Grades the packer as the hosting platform does. docs/compose.md has the commands.

x-confined: &confined
  networks: [grading]
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  memswap_limit: 1g
  pids_limit: 64

services:
  worker:
    <<: *confined
    build:
      context: .
      dockerfile: Dockerfile.worker
      args: &build-settings
        CARGO_PROFILE_RELEASE_OPT_LEVEL: ${HOST_OPT_LEVEL:-3}
    command: [--await-client]
    cpuset: "0"

  grader:
    <<: *confined
    build:
      context: .
      dockerfile: Dockerfile.grader
      args: *build-settings
    cpuset: "1"
    # No health condition: the grader does its own waiting, so a dead worker still leaves a result.
    depends_on: [worker]
    environment:
      WORKER_URL: http://worker:8080
      AR_RUN_DEADLINE: ${AR_RUN_DEADLINE:-}
      AR_SEED: ${AR_SEED:-}
      AR_STARTUP_TIMEOUT_S: ${AR_STARTUP_TIMEOUT_S:-}
      AR_VIEW: ${AR_VIEW:-}
      AR_WORKER_STARTED_AT: ${AR_WORKER_STARTED_AT:-}
    volumes:
      - type: bind
        source: ${EVAL_DIR:-./sample}
        target: /eval
        read_only: true
      - result:/result

networks:
  grading:
    internal: true
    driver_opts:
      # Without an address on this network, the host's own services are out of reach too.
      com.docker.network.bridge.inhibit_ipv4: "true"

volumes:
  result:

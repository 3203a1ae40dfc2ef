# docker compose -f docker/compose.yaml up --build
# CORPUS names a corpus file or folder. Without it, the last graph is served, or else one of a small sample.
name: tesa

x-tesa: &tesa
  build:
    context: ..
    dockerfile: docker/Dockerfile
    args:
      EXTRAS: ${EXTRAS:-excel,languages,skos}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  elasticsearch:
    image: docker.elastic.co/elasticsearch/elasticsearch:${ELASTICSEARCH_VERSION:-9.1.5}
    environment:
      discovery.type: single-node
      # There is no password, so the port below must stay on localhost.
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms${ELASTICSEARCH_HEAP:-1500m} -Xmx${ELASTICSEARCH_HEAP:-1500m}
    ports:
      - 127.0.0.1:${ELASTICSEARCH_PORT:-9200}:9200
    volumes:
      - indexes:/usr/share/elasticsearch/data
    healthcheck:
      test: [CMD, curl, -fsS, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"]
      interval: 10s
      timeout: 10s
      retries: 30
    restart: unless-stopped

  ingest:
    <<: *tesa
    command:
      - sh
      - -ec
      - |
        if [ -z "${CORPUS:+set}" ] && [ -f /data/graph.tesa ]; then exit 0; fi
        tesa index /corpus --to http://elasticsearch:9200/corpus --replace
        tesa build http://elasticsearch:9200/corpus -o /data/graph.tesa ${BUILD_OPTIONS:-}
    volumes:
      - type: bind
        source: ${CORPUS:-../tests/quality/collection/corpus.jsonl}
        target: /corpus
        read_only: true
      - graph:/data
      - cache:/home/tesa/.cache
    healthcheck:
      disable: true
    depends_on:
      elasticsearch:
        condition: service_healthy

  service:
    <<: *tesa
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    volumes:
      - graph:/data:ro
      - cache:/home/tesa/.cache
    depends_on:
      ingest:
        condition: service_completed_successfully
    restart: unless-stopped

volumes:
  indexes:
  graph:
  # The prepared WordNet, an encoder and its vectors, and the finished steps of a sampled build.
  cache:

# Build from the repository's root: docker build -f docker/Dockerfile -t tesa .
FROM python:3.11-slim-bookworm AS build

# A graph that has an encoder needs --build-arg EXTRAS=all.
ARG EXTRAS=excel,languages,skos
COPY pyproject.toml constraints.txt README.md /source/
COPY src /source/src
RUN python -m venv /opt/tesa \
    && /opt/tesa/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRAS:+[$EXTRAS]}"

FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends wordnet-base wordnet-sense-index \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home tesa \
    && install -d -o tesa -g tesa /data /home/tesa/.cache
COPY --from=build /opt/tesa /opt/tesa

ENV PATH=/opt/tesa/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["tesa", "serve", "-g", "/data/graph.tesa", "--host", "0.0.0.0", "--port", "8000"]

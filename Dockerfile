# Bunco Host online. See docs/online.md.
FROM python:3.11-slim-bookworm

# Debian withdraws a version once it has a fix, so a pin would soon fail.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home bunco \
    && install -d -o bunco -g bunco -m 700 /data

COPY . /src
# Unlike --constraint, these pin the build backend too.
RUN PIP_CONSTRAINT=/src/constraints.txt PIP_BUILD_CONSTRAINT=/src/constraints.txt \
    pip install --no-cache-dir /src

USER 1000
WORKDIR /data
ENV BUNCO_HOST_DATA=/data
VOLUME /data
EXPOSE 8021

HEALTHCHECK --timeout=10s --start-period=30s CMD ["python", "-I", "-c", \
    "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8021); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]

# The flag makes a missing address an error. Otherwise the laptop's way would start.
CMD ["sh", "-c", "exec bunco-host serve --online \"$BUNCO_HOST_ONLINE\" --host 0.0.0.0 --port 8021"]

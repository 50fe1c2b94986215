# docker build -t doorserver . && docker run -p 2323:2323 -v doorserver:/data doorserver
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[ssh,web,hub,announce]' \
    && useradd --create-home --uid 1000 doorserver \
    && install -d -o doorserver -g doorserver -m 700 /data

# The config is optional. Here it is /data/doorserver/doorserver.toml, so that it outlives the
# container; `doorserver config init` writes it.
ENV DOORSERVER_DATA=/data XDG_CONFIG_HOME=/data PYTHONUNBUFFERED=1
USER 1000:1000
WORKDIR /data
VOLUME /data

# Telnet; then SSH, the browser, PETSCII, RLogin and the hub, which are off until enabled.
EXPOSE 2323 2222 8023 6400 5513 5523

HEALTHCHECK --interval=30s --timeout=10s --start-period=20s CMD ["doorserver", "admin", "status"]

# With no shell in between, the server itself gets SIGTERM.
CMD ["doorserver", "serve", "--host", "0.0.0.0"]

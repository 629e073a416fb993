FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/smena && /opt/smena/bin/pip install --no-cache-dir ".[cluster]"

FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it is mounted over.
RUN useradd --uid 10001 --user-group --no-create-home smena \
    && install -d -o smena -g smena -m 700 /data \
    && install -d -o smena -g smena -m 755 /secrets
COPY --from=build /opt/smena /opt/smena
ENV PATH=/opt/smena/bin:$PATH SMENA_DATA=/data
USER smena
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["smena"]
CMD ["serve"]

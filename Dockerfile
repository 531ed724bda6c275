FROM python:3.14 AS build
RUN python -m venv --without-pip /opt/spider-race
COPY . /source
# The build fetches a Node of its own to bundle the web client.
RUN pip --python /opt/spider-race/bin/python install --no-cache-dir \
    --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.14-slim
RUN useradd --uid 10001 spider && install -d -o spider -g spider -m 700 /data
COPY --from=build /opt/spider-race /opt/spider-race
ENV PATH=/opt/spider-race/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SPIDER_RACE_HOST=0.0.0.0 \
    SPIDER_RACE_PORT=8080 \
    SPIDER_RACE_INVITE_ORIGIN=none \
    SPIDER_RACE_DATABASE=/data/spider-race.db
USER 10001
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=15s CMD ["python", "-c", "import http.client, os; \
server = http.client.HTTPConnection('127.0.0.1', os.environ['SPIDER_RACE_PORT']); \
server.request('GET', '/healthz'); \
raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["spider-race"]
CMD ["serve"]

# Any image with Python 3.11 or later, and its venv module, will do.
ARG BASE=python:3.11-slim-bookworm
FROM ${BASE}

ENV PATH=/opt/venv/bin:$PATH PORT=8050 PYTHONUNBUFFERED=1 OPENBLAS_NUM_THREADS=1
WORKDIR /opt/ucurve

COPY requirements.txt ./
RUN python3 -m venv /opt/venv \
    && pip install --no-cache-dir --only-binary :all: --requirement requirements.txt

COPY app.py ucurve.py LICENSE pyproject.toml deploy/gunicorn.conf.py ./
COPY assets assets
COPY components components
COPY core core
# Compiled now, because the file system may be read-only later.
RUN chmod -R a+rX . && python -m compileall -q .

# Live classes are kept here, unless UCURVE_DATABASE names another store.
RUN install -d -o 10001 -g 10001 -m 700 /data
ENV XDG_DATA_HOME=/data
# matplotlib, which draws quiz banks, needs a folder to write in, even on a read-only root.
ENV MPLCONFIGDIR=/dev/shm/matplotlib
VOLUME /data

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 8050
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(f'http://127.0.0.1:{os.environ[\"PORT\"]}/healthz', timeout=4)"]
CMD ["gunicorn", "--config", "gunicorn.conf.py"]

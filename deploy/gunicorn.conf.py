"""The production server: `gunicorn -c deploy/gunicorn.conf.py`."""

import os

from components.server.capacity import usable_cpus

wsgi_app = "app:server"
bind = f"0.0.0.0:{os.environ.get('PORT') or 8050}"
# Browsers stay with one worker, so with one a processor, some queue while others idle.
workers = int(os.environ.get("WEB_CONCURRENCY") or min(2 * usable_cpus(), 16))
worker_class = "components.server.worker.Worker"
preload_app = True  # workers share the libraries' memory, and start at once
keepalive = 75  # longer than a proxy keeps an idle connection, so that the proxy closes first
graceful_timeout = 8  # Docker kills after 10 s
# Nothing is written to the file system, which may be read-only.
worker_tmp_dir = "/dev/shm" if os.path.isdir("/dev/shm") else None
control_socket_disable = True

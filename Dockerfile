FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/doublesix \
    && /opt/doublesix/bin/pip install --no-cache-dir -c constraints.txt . \
    && /opt/doublesix/bin/pip uninstall -y pip \
    && cd /opt/doublesix/lib/python3.12/site-packages \
    && find numba numpy scipy -type d -name tests -prune -exec rm -r {} + \
    && rm -r django/contrib/gis plotly/labextension plotly/package_data

FROM python:3.12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1066 doublesix \
    && install -d -o doublesix -m 700 /data
COPY --from=build /opt/doublesix /opt/doublesix
ENV PATH=/opt/doublesix/bin:$PATH DOUBLESIX_DATA=/data
USER doublesix
WORKDIR /home/doublesix
VOLUME /data
EXPOSE 8000
# The first answer may have to wait for a backup and a migration.
HEALTHCHECK --interval=15s --start-period=30m \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
ENTRYPOINT ["doublesix"]
CMD ["serve", "--host", "0.0.0.0"]

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/throwdown \
    && /opt/throwdown/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/throwdown /opt/throwdown
RUN useradd --system --uid 1000 throwdown && install -d -o throwdown -m 700 /data
ENV PATH=/opt/throwdown/bin:$PATH THROWDOWN_HOME=/data THROWDOWN_URL=http://localhost:8000
USER throwdown
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["throwdown"]
CMD ["serve", "--host", "0.0.0.0"]

# One image for `checkweigh web`, `worker` and `migrate`. See docs/tasks/deploying.md.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:22-bookworm-slim
ENV DO_NOT_TRACK=1 npm_config_update_notifier=false npm_config_audit=false npm_config_fund=false
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git git-lfs gnupg openssh-client procps \
  && rm -rf /var/lib/apt/lists/*

# npm packages. The default is the version that the tests run.
ARG AGENT_CLIS="@anthropic-ai/claude-code@2.1.358"
RUN if [ -n "$AGENT_CLIS" ]; then npm install --global $AGENT_CLIS && npm cache clean --force; fi

RUN --mount=from=build,source=/package,target=/package \
  npm install --global --ignore-scripts /package/checkweigh-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 700 /data

USER node
WORKDIR /home/node
ENV CHECKWEIGH_DATA=/data MALLOC_ARENA_MAX=2
EXPOSE 4680
CMD ["checkweigh", "--help"]

FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules ./node_modules
COPY --from=build /app/dist ./dist
RUN install -d -o node -g node -m 700 /saves \
  && chmod +x dist/server/cli/ascent.cjs \
  && ln -s /app/dist/server/cli/ascent.cjs /usr/local/bin/ascent
USER node
ENV ASCENT_HOST=0.0.0.0 ASCENT_PORT=2567 ASCENT_SAVES=/saves
VOLUME /saves
EXPOSE 2567
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.ASCENT_PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
# No shell in between, so that SIGTERM reaches the server and it saves.
ENTRYPOINT ["ascent"]
CMD ["serve"]

# Debian, because ONNX Runtime's binaries need glibc.
FROM node:24-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run standalone

FROM node:24-slim
WORKDIR /app
# Owned by root, so that the server cannot change its own code or models.
COPY --from=build /source/.next/standalone ./
ENV HOST=0.0.0.0 PORT=3000
# The image's user "node", by number, which Kubernetes needs for runAsNonRoot.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["node", "server.js"]

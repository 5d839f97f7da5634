# The server alone, for a game folder that is mounted at /game. No test builds this image.
FROM golang:1.26 AS build
ENV CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN go run ./internal/server/site/build && \
    go build -trimpath -tags noclient,nodynamic -o /out/holm \
      -ldflags "-s -w -X github.com/holm-engine/holm/internal/version.release=$VERSION" ./cmd/holm && \
    install -d -o 65532 -g 65532 /out/game /out/tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /
USER 65532:65532
WORKDIR /game
ENV HOLM_LISTEN=:4420
EXPOSE 4420
ENTRYPOINT ["/holm"]
CMD ["serve", "/game"]

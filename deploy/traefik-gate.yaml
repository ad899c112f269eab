# Threat Sentinel as a gate in front of a site. Give this file to Traefik's file provider:
#   traefik --entrypoints.web.address=:8080 --providers.file.filename=traefik-gate.yaml
# When Threat Sentinel is down, every visitor gets 500, and nothing reaches the site unchecked.

http:
  middlewares:
    threat-sentinel:
      forwardAuth:
        # Traefik cannot add a header to this call, so the key goes in the query.
        address: 'http://127.0.0.1:3000/api/gate?key={{ env "SENTINEL_API_KEY" | urlquery }}'
        # With true, a forwarded X-Forwarded-Uri would be judged in place of the real one.
        trustForwardHeader: false
        # An empty list would send all of the visitor's headers, cookies included.
        authRequestHeaders: [Accept]
        authResponseHeaders: [X-Sentinel-Score, X-Sentinel-Kind]

  routers:
    site:
      rule: PathPrefix(`/`)
      middlewares: [threat-sentinel]
      service: site

  services:
    site:
      loadBalancer:
        servers:
          # Your site.
          - url: http://127.0.0.1:8000

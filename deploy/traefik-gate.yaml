# Threat Sentinel as a gate in front of a site. Give this file to Traefik's file provider:
#   traefik --entrypoints.web.address=:8080 --providers.file.filename=traefik-gate.yaml
# When Threat Sentinel is down, every visitor gets 500, and nothing reaches the site unchecked.

http:
  middlewares:
    threat-sentinel:
      chain:
        middlewares: [threat-sentinel-add-key, threat-sentinel-ask, threat-sentinel-drop-key]
    # forwardAuth has no headers of its own, and a key in its address would be written to Traefik's error log.
    threat-sentinel-add-key:
      headers:
        customRequestHeaders:
          X-Sentinel-Key: '{{ env "SENTINEL_API_KEY" | replace "\x27" "\x27\x27" }}'
          # Where the entry point trusts forwarded headers, a visitor's would be judged in place of the real one.
          X-Forwarded-Uri: ""
    # It passes on all of the visitor's headers, and the gate judges them.
    threat-sentinel-ask:
      forwardAuth:
        # site.example is the name by which the policy and the log know the site.
        address: http://127.0.0.1:3000/api/gate/site.example
        authResponseHeaders: [X-Sentinel-Score, X-Sentinel-Kind]
    # Your site must not see the key.
    threat-sentinel-drop-key:
      headers:
        customRequestHeaders:
          X-Sentinel-Key: ""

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

# Build the image from the Dockerfile, push it, and put its name below. Then:
#   kubectl create secret generic threat-sentinel --from-literal=api-key="$(openssl rand -hex 24)"
#   kubectl apply -f kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: threat-sentinel
spec:
  # The autoscaler sets the count of replicas.
  selector:
    matchLabels: { app: threat-sentinel }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: threat-sentinel }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: threat-sentinel
          image: threat-sentinel:0.6.0
          ports:
            - { name: http, containerPort: 3000 }
          env:
            - name: SENTINEL_API_KEY
              valueFrom:
                secretKeyRef: { name: threat-sentinel, key: api-key }
            # Without a CPU limit, the default would be the node's cores.
            - { name: SENTINEL_WORKERS, value: "2" }
          resources:
            requests: { cpu: "1", memory: 600Mi }
            # Leaves room for large uploads.
            limits: { memory: 2Gi }
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
          lifecycle:
            # Keeps the port open until the Service has stopped sending to it.
            preStop:
              exec: { command: [sleep, "5"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: threat-sentinel
spec:
  selector: { app: threat-sentinel }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: threat-sentinel
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: threat-sentinel }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }

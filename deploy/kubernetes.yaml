# Push the image to your registry, name it below, then:  kubectl apply -f deploy/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ucurve
spec:
  selector:
    matchLabels: { app: ucurve }
  strategy:
    rollingUpdate: { maxUnavailable: 0 }
  template:
    metadata:
      labels: { app: ucurve }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: ucurve
          image: registry.example/ucurve:0.1.0
          env:
            # Without this Secret the labs work, but no live class can start.
            - name: UCURVE_DATABASE
              valueFrom:
                secretKeyRef: { name: ucurve, key: database, optional: true }
            - name: UCURVE_CLASS_KEY
              valueFrom:
                secretKeyRef: { name: ucurve, key: class-key, optional: true }
            # No folder for SQLite, with which each pod would have classes of its own.
            - { name: XDG_DATA_HOME, value: /nonexistent }
          ports:
            - { name: http, containerPort: 8050 }
          resources:
            requests: { cpu: 500m, memory: 768Mi }
            limits: { cpu: "1", memory: 2Gi } # the limit sets the number of workers
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
          lifecycle:
            preStop: # goes on answering until the Service has stopped sending
              exec: { command: [sleep, "5"] }
---
apiVersion: v1
kind: Service
metadata:
  name: ucurve
spec:
  selector: { app: ucurve }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ucurve
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: ucurve }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 900 # a class listens between exercises

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { validate } from "dockerfile-utils";
import { loadAll } from "js-yaml";
import { Deployment } from "kubernetes-models/apps/v1";
import { HorizontalPodAutoscaler } from "kubernetes-models/autoscaling/v2";
import { Service } from "kubernetes-models/v1";

const dockerfile = readFileSync("Dockerfile", "utf8");

test("the Dockerfile passes its linter, and ends as a user that is not root", () => {
  expect(validate(dockerfile)).toEqual([]);
  expect(dockerfile.split(/^FROM /m).at(-1)).toMatch(/^USER [1-9]/m);
});

test("the Kubernetes objects fit their schemas, each other and the image", async ({ request }) => {
  const objects = loadAll(readFileSync("deploy/kubernetes.yaml", "utf8"));
  const [deployment, service, autoscaler] = objects;
  [Deployment, Service, HorizontalPodAutoscaler].forEach((Kind, index) => new Kind(objects[index]).validate());

  const { metadata, spec } = deployment.spec.template;
  const [{ image, ports, startupProbe, readinessProbe, livenessProbe }] = spec.containers;
  expect([deployment.spec.selector.matchLabels, service.spec.selector]).toEqual([metadata.labels, metadata.labels]);
  expect(autoscaler.spec.scaleTargetRef.name).toBe(deployment.metadata.name);
  expect(service.spec.ports[0].targetPort).toBe(ports[0].name);
  expect(dockerfile).toContain(`PORT=${ports[0].containerPort}`);
  expect(image).toContain(JSON.parse(readFileSync("package.json", "utf8")).version);
  for (const { httpGet } of [startupProbe, readinessProbe, livenessProbe]) {
    await expect(await request.get(httpGet.path)).toBeOK();
  }
});

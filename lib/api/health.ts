import { getClassifier } from "./classifier";

export async function health(): Promise<Response> {
  const { models } = await getClassifier();
  return Response.json({ status: "ok", models });
}

import { classifyBatch } from "@/lib/api/classify";
import { route } from "@/lib/api/route";

export const { GET, POST, PUT, PATCH, DELETE, OPTIONS } = route("POST", classifyBatch);
